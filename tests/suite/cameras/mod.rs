//! Viewports, sorting, sharp frames, impacts and pointer events.

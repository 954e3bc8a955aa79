//! How large the frame is, and how sharp.

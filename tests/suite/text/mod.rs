//! Text: spans, fonts and translations.

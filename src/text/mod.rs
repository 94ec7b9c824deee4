//! Fonts, shaping and layout.

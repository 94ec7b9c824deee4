//! Pictures, video, Lottie and HTML.

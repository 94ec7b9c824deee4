//! The one integration binary, since linking is slow.

mod cases;

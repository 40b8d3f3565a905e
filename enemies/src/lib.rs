//! A small side-scrolling game.

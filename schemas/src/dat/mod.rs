//! DAT1 and DAT2 archives.

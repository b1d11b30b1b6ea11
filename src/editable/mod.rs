//! The editable forms of binary files, and the way back.

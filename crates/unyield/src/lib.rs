//! Unyield.

//! Defects in the ops that read and write elements.

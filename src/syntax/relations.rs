//! The labels of arcs, as UD Sanskrit-Vedic names them.

/// The parser scores relations in this order.
#[rustfmt::skip]
pub const RELATIONS: [&str; 64] = [
    "root", "acl", "acl:attr", "acl:crel", "acl:dpct", "acl:ptcp", "acl:relcl", "advcl", "advcl:caus",
    "advcl:ccomp", "advcl:concess", "advcl:cond", "advcl:consec", "advcl:dpct", "advcl:fin", "advcl:lcl",
    "advcl:manner", "advcl:tcl", "advmod", "amod", "appos", "aux", "case", "case:sim", "cc", "ccomp",
    "ccomp:rel", "compound", "compound:coord", "compound:name", "conj", "cop", "csubj", "det", "discourse",
    "dislocated", "fixed", "flat", "iobj", "mark", "mark:sim", "nmod", "nmod:appos", "nmod:pred", "nsubj",
    "nummod", "obj", "obl", "obl:agent", "obl:benef", "obl:goal", "obl:grad", "obl:instr", "obl:lmod",
    "obl:manner", "obl:path", "obl:soc", "obl:source", "obl:tmod", "orphan", "parataxis", "vocative", "xcomp",
    "xcomp:result",
];

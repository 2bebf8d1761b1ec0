//! Whether a heap wins, in a table that the user baked.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    rig::lookups(|heap| nimrom::bake!(1, 3, 7, 8).wins(heap).into())
}

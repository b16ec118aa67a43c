#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| crease_fuzz::rules(bytes));
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    crease_fuzz::mutate(bytes, size, most, seed)
});

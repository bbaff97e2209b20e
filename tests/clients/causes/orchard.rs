// Each mode spends most of its time in the standard library, below one function.
use std::collections::HashMap;
use std::hint::black_box;

#[inline(never)]
fn grade_apples(seed: u64) -> u64 {
    let mut apples: Vec<u64> = (0..200_000).map(|i| (i + seed).wrapping_mul(0x9e3779b97f4a7c15)).collect();
    apples.sort_by_key(|apple| apple % 1_000_003);
    apples[9]
}

#[inline(never)]
fn label_crates(seed: u64) -> u64 {
    (0..40_000).map(|i| format!("{:.3}", (i + seed) as f64 * 1.37).len() as u64).sum()
}

#[inline(never)]
fn count_pears(seed: u64) -> u64 {
    let mut pears = HashMap::new();
    for i in 0..40_000 {
        *pears.entry((i * seed).to_string()).or_insert(0) += 1;
    }
    pears.len() as u64
}

fn main() {
    let mode = std::env::args().nth(1).unwrap();
    for seed in 1..40 {
        black_box(match mode.as_str() {
            "sort" => grade_apples(seed),
            "format" => label_crates(seed),
            _ => std::thread::spawn(move || count_pears(seed)).join().unwrap(),
        });
    }
}

// Four kinds of work in turn. `price` has about 30% of the time, and does PRICES rounds of it.
#[inline(never)]
fn parse(mut seed: u64, count: u32) -> Vec<u64> {
    let mut next = || {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
        (seed >> 40).to_string().parse().unwrap()
    };
    (0..count).map(|_| next()).collect()
}

#[inline(never)]
fn price(sum: u64, items: &[u64], rounds: u32) -> u64 {
    let mix = |sum: u64, item: &u64| (sum ^ sum >> 7).wrapping_mul(31).wrapping_add(*item);
    (0..rounds).fold(sum, |sum, _| items.iter().fold(sum, mix))
}

#[inline(never)]
fn checksum(sum: u64, items: &[u64]) -> u64 {
    let mix = |sum: u64, item: &u64| (sum ^ sum >> 9).wrapping_mul(33).wrapping_add(*item);
    (0..190).fold(sum, |sum, _| items.iter().fold(sum, mix))
}

fn main() {
    let rounds = env!("PRICES").parse().unwrap();
    let mut sum = 1;
    for order in 0..1500 {
        let mut items = parse(sum, 512 - order * 37 % 400);
        items.sort();
        sum = checksum(price(sum, &items, rounds), &items);
    }
    std::process::exit((sum == 0) as i32);
}

// Usage: stages LEXING EMITTING. Built with --cfg inlined, parse has lex inlined.

#[cfg_attr(inlined, inline(always))]
#[cfg_attr(not(inlined), inline(never))]
fn lex(mut state: u64, length: u64) -> u64 {
    for _ in 0..length {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(state >> 29);
    }
    state
}

#[inline(never)]
fn parse(mut state: u64, length: u64) -> u64 {
    for _ in 0..10000 {
        state = lex(state, length);
        for _ in 0..20 {
            state = state.wrapping_mul(31).wrapping_add(state >> 7);
        }
    }
    state
}

#[inline(never)]
fn emit(mut state: u64, length: u64) -> u64 {
    for _ in 0..5000 * length {
        state = state.wrapping_mul(2862933555777941757).wrapping_add(state >> 27);
    }
    state
}

fn main() {
    let factors: Vec<u64> = std::env::args().skip(1).map(|word| word.parse().unwrap()).collect();
    let mut state = 1;
    for _ in 0..50 {
        state = parse(state + 1, 200 * factors[0]);
        state = emit(state + 1, 200 * factors[1]);
    }
    println!("{}", state);
}

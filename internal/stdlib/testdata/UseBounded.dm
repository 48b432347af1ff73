// run: wrap_u8 (-1), wrap_u16 65536, wrap_u32 (max_u32 + 2), wrap_u64 (-1) gives (255, 0, 1, 18446744073709551615)
// run: wrap_i32 (max_i32 + 1), wrap_i64 (min_i64 - 1) gives (-2147483648, 9223372036854775807)
// run: div_i32 (-7) 2, div_i32 7 (-2), div_i64 (-7) (-2) gives (-3, -3, 3)
open Bounded

let middle (lo:u32) (hi:u32{lo <= hi}) : m:u32{lo <= m /\ m <= hi} = add_u32 lo (sub_u32 hi lo / 2)
let widened (a b:u8) : u16 = mul_u16 a b
let area (w h:u32) : u64 = mul_u64 w h
let distance (a b:i32) : i64 = abs (sub_i64 a b)
let halved (n:i64) : i64 = div_i64 n 2
let hash (h:u32) (byte:u8) : u32 = wrap_u32 (31 * h + byte)
let wrapping_keeps_what_fits (n:i32) : Lemma (wrap_i32 n = n) = ()

// expect: precondition confirmed
let overflows_on_the_way (lo hi:u32) : u32 = add_u32 lo hi / 2

// expect: refinement confirmed
let next (n:u8) : u8 = n + 1

// expect: precondition confirmed
let borrows (a b:u64) : u64 = sub_u64 a b

// expect: precondition confirmed
let negated (n:i32) : i32 = div_i32 n (-1)

// expect: refinement confirmed
let narrowed (n:i64) : i32 = n

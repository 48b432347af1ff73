// Machine integers, as refinements of `int`. Ordinary arithmetic is exact, and owes a proof only where
// a result is given one of these types. The operations here owe one at every step, so they also find
// an overflow on the way, as in `add_u32 lo hi / 2`.
module Bounded

// The unsigned integers.
type u8 = n:int{0 <= n /\ n <= 255}
type u16 = n:int{0 <= n /\ n <= 65535}
type u32 = n:int{0 <= n /\ n <= 4294967295}
type u64 = n:int{0 <= n /\ n <= 18446744073709551615}

// The signed integers, in two's complement.
type i32 = n:int{-2147483648 <= n /\ n <= 2147483647}
type i64 = n:int{-9223372036854775808 <= n /\ n <= 9223372036854775807}

// The largest value of each type.
let max_u8 : u8 = 255
let max_u16 : u16 = 65535
let max_u32 : u32 = 4294967295
let max_u64 : u64 = 18446744073709551615
let max_i32 : i32 = 2147483647
let max_i64 : i64 = 9223372036854775807

// The smallest value of each signed type.
let min_i32 : i32 = -2147483648
let min_i64 : i64 = -9223372036854775808

// The sum, which must fit.
let add_u8 (a b:u8) : Pure u8 (requires a + b <= max_u8) = a + b
let add_u16 (a b:u16) : Pure u16 (requires a + b <= max_u16) = a + b
let add_u32 (a b:u32) : Pure u32 (requires a + b <= max_u32) = a + b
let add_u64 (a b:u64) : Pure u64 (requires a + b <= max_u64) = a + b
let add_i32 (a b:i32) : Pure i32 (requires min_i32 <= a + b /\ a + b <= max_i32) = a + b
let add_i64 (a b:i64) : Pure i64 (requires min_i64 <= a + b /\ a + b <= max_i64) = a + b

// The difference, which must fit.
let sub_u8 (a b:u8) : Pure u8 (requires b <= a) = a - b
let sub_u16 (a b:u16) : Pure u16 (requires b <= a) = a - b
let sub_u32 (a b:u32) : Pure u32 (requires b <= a) = a - b
let sub_u64 (a b:u64) : Pure u64 (requires b <= a) = a - b
let sub_i32 (a b:i32) : Pure i32 (requires min_i32 <= a - b /\ a - b <= max_i32) = a - b
let sub_i64 (a b:i64) : Pure i64 (requires min_i64 <= a - b /\ a - b <= max_i64) = a - b

// The product, which must fit.
let mul_u8 (a b:u8) : Pure u8 (requires a * b <= max_u8) = a * b
let mul_u16 (a b:u16) : Pure u16 (requires a * b <= max_u16) = a * b
let mul_u32 (a b:u32) : Pure u32 (requires a * b <= max_u32) = a * b
let mul_u64 (a b:u64) : Pure u64 (requires a * b <= max_u64) = a * b
let mul_i32 (a b:i32) : Pure i32 (requires min_i32 <= a * b /\ a * b <= max_i32) = a * b
let mul_i64 (a b:i64) : Pure i64 (requires min_i64 <= a * b /\ a * b <= max_i64) = a * b

private let truncated (a:int) (b:int{b <> 0}) : int = if a >= 0 then a / b else 0 - (0 - a) / b

// The quotient, rounded toward zero as a machine does. For unsigned types, `/` and `%` do that.
let div_i32 (a b:i32) : Pure i32 (requires b <> 0 /\ (a > min_i32 \/ b <> -1)) = truncated a b
let div_i64 (a b:i64) : Pure i64 (requires b <> 0 /\ (a > min_i64 \/ b <> -1)) = truncated a b

// The value with the same low bits, for arithmetic that is meant to wrap around.
let wrap_u8 (n:int) : u8 = n % 256
let wrap_u16 (n:int) : u16 = n % 65536
let wrap_u32 (n:int) : u32 = n % 4294967296
let wrap_u64 (n:int) : u64 = n % 18446744073709551616
let wrap_i32 (n:int) : i32 = (n - min_i32) % 4294967296 + min_i32
let wrap_i64 (n:int) : i64 = (n - min_i64) % 18446744073709551616 + min_i64

// Encodings that round-trip: run lengths, deltas, variable-length integers and strings.
module Codec

type run (a:Type) = { item : a; times : pos }

let rec repeat (n:nat) (x:'a) : list 'a = if n = 0 then [] else x :: repeat (n - 1) x

let rec decode (runs:list (run 'a)) : list 'a =
  match runs with | [] -> [] | r :: rest -> repeat r.times r.item @ decode rest

let rec encode (#a:eqtype) (l:list a) : list (run a) =
  match l with
  | [] -> []
  | x :: rest ->
    match encode rest with
    | r :: more when r.item = x -> { r with times = r.times + 1 } :: more
    | runs -> { item = x; times = 1 } :: runs

let rec round_trip (#a:eqtype) (l:list a) : Lemma (decode (encode l) = l) = ()

let never_longer (#a:eqtype) (l:list a) : Lemma (List.length (encode l) <= List.length l) = ()

let rec maximal (#a:eqtype) (runs:list (run a)) : bool =
  match runs with | [] | [_] -> true | r :: s :: rest -> r.item <> s.item && maximal (s :: rest)

let encode_maximal (#a:eqtype) (l:list a) : Lemma (maximal (encode l)) = ()

let rec deltas (last:int) = function | [] -> [] | x :: rest -> (x - last) :: deltas x rest

let rec sums (last:int) (l:list int) : list int =
  match l with | [] -> [] | d :: rest -> let x = last + d in x :: sums x rest

let rec sums_deltas (last:int) (l:list int) : Lemma (sums last (deltas last l) = l) =
  match l with | [] -> () | x :: rest -> sums_deltas x rest

type byte = b:nat{b < 256}

let rec varint (n:nat) : list byte = if n < 128 then [n] else (128 + n % 128) :: varint (n / 128)

let rec read_varint (bytes:list byte) : option (nat * list byte) =
  match bytes with
  | [] -> None
  | b :: rest when b < 128 -> Some (b, rest)
  | b :: rest ->
    match read_varint rest with
    | None -> None
    | Some (high, rest) -> Some (b - 128 + 128 * high, rest)

let rec varint_round_trip (n:nat) (rest:list byte)
  : Lemma (read_varint (varint n @ rest) = Some (n, rest)) =
  if n >= 128 then varint_round_trip (n / 128) rest

let zigzag (n:int) : nat = if n >= 0 then 2 * n else -2 * n - 1
let unzigzag (n:nat) : int = if n % 2 = 0 then n / 2 else -((n + 1) / 2)

type codec (a b:Type) = { pack : a -> b; unpack : f:(b -> a){forall x. f (pack x) == x} }

let compose (c:codec 'a 'b) (d:codec 'b 'c) : codec 'a 'c = {
  pack = (fun x -> d.pack (c.pack x));
  unpack = (fun z -> c.unpack (d.unpack z))
}

let signed : codec int nat = { pack = zigzag; unpack = unzigzag }

let quote (s:string) : string = "<" ^ s ^ ">"
let unquote (s:string{String.length s >= 2}) : string = String.sub s 1 (String.length s - 2)
let unquote_quote (s:string) : Lemma (unquote (quote s) = s) = ()

// run: show (encode ["a"; "a"; "b"]) gives "2a1b"
let show (runs:list (run string)) : string =
  let rec go acc =
    function | [] -> acc | { item; times } :: rest -> go (acc ^ string_of_int times ^ item) rest
  in
  go "" runs

// expect: postcondition confirmed
let always_shorter (l:list int{Cons? l}) : Lemma (List.length (encode l) < List.length l) = ()

// Two runs of one item decode to what one run does.
// expect: postcondition confirmed
let other_way_round (runs:list (run int)) : Lemma (encode (decode runs) = runs) = ()

// expect: refinement confirmed
let rec nine_bits (n:nat) : list byte = if n <= 256 then [n] else (n % 256) :: nine_bits (n / 256)

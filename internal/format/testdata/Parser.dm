// Parser combinators with backtracking. The grammar is proved to terminate on every input.
module Parser

type token = | Num of int | Plus | Times | Slash | LParen | RParen

let parser (a:Type) = list token -> M (option (a * list token))
let parser_return (a:Type) (x:a) : parser a = fun input -> Some (x, input)
let parser_bind (a b:Type) (m:parser a) (f:a -> parser b) : parser b =
  fun input -> match m input with | None -> None | Some (x, rest) -> f x rest
let parser_next (_:unit) : parser token =
  fun input -> match input with | [] -> None | t :: rest -> Some (t, rest)
let parser_at_end (_:unit) : parser bool = fun input -> Some (Nil? input, input)
let parser_fail (#a:Type) (_:unit) : parser a = fun _ -> None
let parser_or_else (#a:Type) (first second:unit -> parser a) : parser a =
  fun input -> match first () input with | None -> second () input | ok -> ok

new_effect {
  PARSE : a:Type -> Effect
  with repr = parser
     ; return = parser_return
     ; bind = parser_bind
     ; next = parser_next
     ; at_end = parser_at_end
     ; fail = parser_fail
     ; or_else = parser_or_else
}

let consumes (#a:Type) (input:list token) (r:option (a * list token)) : prop =
  match r with | None -> True | Some (_, rest) -> List.length rest < List.length input

let symbol (t:token) : PARSE unit = if PARSE?.next () <> t then PARSE?.fail ()
let number () : PARSE int = match PARSE?.next () with | Num n -> n | _ -> PARSE?.fail ()
let sign () : PARSE bool = PARSE?.or_else (fun () -> symbol Plus; true) (fun () -> false)

// Repetition never fails, and ends because each round eats something.
let rec many (#a:Type) (item:(unit -> PARSE a (ensures fun input r -> consumes input r)))
  : PARSE (list a)
  (ensures fun input r ->
    match r with
    | None -> False
    | Some (xs, rest) -> List.length xs + List.length rest <= List.length input)
  (decreases fun input -> List.length input) =
  PARSE?.or_else (fun () -> let x = item () in x :: many item) (fun () -> [])

let numbers () : PARSE (list int) (ensures fun _ r -> Some? r) = many number

// expr ::= term + expr | term     term ::= atom * term | atom     atom ::= number | ( expr )
let rec expr () : PARSE int
  (ensures fun input r -> consumes input r)
  (decreases fun input -> 3 * List.length input + 2) =
  let x = term () in
  PARSE?.or_else (fun () -> symbol Plus; x + expr ()) (fun () -> x)
and term () : PARSE int
  (ensures fun input r -> consumes input r)
  (decreases fun input -> 3 * List.length input + 1) =
  let x = atom () in
  PARSE?.or_else (fun () -> symbol Times; x * term ()) (fun () -> x)
and atom () : PARSE int
  (ensures fun input r -> consumes input r)
  (decreases fun input -> 3 * List.length input) =
  PARSE?.or_else number (fun () ->
    symbol LParen;
    let x = expr () in
    symbol RParen;
    x)

let whole () : PARSE int
  (ensures fun input r ->
    match r with | None -> True | Some (_, rest) -> rest = [] /\ Cons? input) =
  let x = expr () in
  if PARSE?.at_end () then x else PARSE?.fail ()

let calculate (input:list token) : option int =
  match reify (whole ()) input with | None -> None | Some (x, _) -> Some x

let times_binds_tighter () : Lemma (calculate [Num 2; Times; Num 3; Plus; Num 4] = Some 10) = ()

// A failed alternative leaves no trace, however much it read.
let backtracks (input:list token)
  : Lemma
    (reify (PARSE?.or_else (fun () -> symbol LParen; PARSE?.fail ()) number) input
      = reify (number ()) input) = ()

// Left recursion.
// expect: termination
let rec left_sum () : PARSE int
  (ensures fun input r -> consumes input r)
  (decreases fun input -> List.length input) =
  PARSE?.or_else
    (fun () ->
      let x = left_sum () in
      symbol Plus;
      x + number ())
    number

// Repeating a parser that accepts the empty input would loop.
// expect: postcondition|precondition|refinement
let signs () : PARSE (list bool) = many sign

// "1 / 0" is a sentence of this grammar.
// expect: division
let quotient () : PARSE int =
  let x = number () in
  symbol Slash;
  x / number ()

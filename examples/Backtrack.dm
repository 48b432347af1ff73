// A parser with backtracking, as an effect whose choice operator takes two computations.
// Proves that the parser ends on every input, and that it reads back whatever the printer writes.
module Backtrack

type token = | Open | Close | Comma | Word of string

let parser (a:Type) = list token -> M (option (a * list token))

let return (a:Type) (x:a) : parser a = fun input -> Some (x, input)

let bind (a b:Type) (m:parser a) (f:a -> parser b) : parser b =
  fun input -> match m input with | Some (x, rest) -> f x rest | None -> None

let take () : parser token =
  fun input -> match input with | t :: rest -> Some (t, rest) | [] -> None

let reject (#a:Type) () : parser a = fun _ -> None

// The second try starts from the same input, however far the first one got.
let either_of (#a:Type) (first second:unit -> parser a) : parser a =
  fun input -> match first () input with | None -> second () input | success -> success

new_effect {
  PARSER : a:Type -> Effect
  with repr = parser
     ; return = return
     ; bind = bind
     ; take = take
     ; reject = reject
     ; either_of = either_of
}

let expect (t:token) : PARSER unit = if PARSER?.take () <> t then PARSER?.reject ()

let word () : PARSER string = match PARSER?.take () with | Word w -> w | _ -> PARSER?.reject ()

// term ::= word ( term , term ) | word
type term = | Name of string | Call : string -> term -> term -> term

// Both rules start with a word: only backtracking tells them apart.
let rec parse () : PARSER term
  (ensures fun input r -> Some? r ==> List.length (snd (Some?.v r)) < List.length input)
  (decreases fun input -> List.length input) =
  PARSER?.either_of
    (fun () ->
      let f = word () in
      expect Open;
      let left = parse () in
      expect Comma;
      let right = parse () in
      expect Close;
      Call f left right)
    (fun () -> Name (word ()))

let rec print (t:term) (rest:list token) : list token =
  match t with
  | Name x -> Word x :: rest
  | Call f left right -> Word f :: Open :: print left (Comma :: print right (Close :: rest))

// A name followed by `(` would read as the start of a call.
let rec reads_back (t:term) (rest:list token) : Lemma
  (requires Nil? rest \/ Cons?.hd rest <> Open)
  (ensures reify (parse ()) (print t rest) = Some (t, rest)) =
  match t with
  | Name _ -> ()
  | Call _ left right ->
    reads_back left (Comma :: print right (Close :: rest));
    reads_back right (Close :: rest)

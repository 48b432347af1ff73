// Functions on `option`.
module Option

// Whether there is a value.
let isSome (#a:Type) (o:option a) : bool = Some? o

// Whether there is none.
let isNone (#a:Type) (o:option a) : bool = None? o

// The value.
let get (#a:Type) (o:option a{Some? o}) : a = Some?.v o

// The value, or `fallback` if there is none.
let get_or (#a:Type) (fallback:a) (o:option a) : a = match o with | None -> fallback | Some x -> x

// The result of `f` on the value, if there is one.
let map (#a #b:Type) (f:a -> b) (o:option a) : option b =
  match o with | None -> None | Some x -> Some (f x)

// As `map`, where `f` may give nothing.
let bind (#a #b:Type) (o:option a) (f:a -> option b) : option b =
  match o with | None -> None | Some x -> f x

// The value, if it passes a test.
let filter (#a:Type) (f:a -> bool) (o:option a) : option a =
  match o with | Some x when f x -> o | _ -> None

// The first of the two that has a value.
let or_else (#a:Type) (first second:option a) : option a = if Some? first then first else second

// A list of no element or one.
let to_list (#a:Type) (o:option a) : list a = match o with | None -> [] | Some x -> [x]

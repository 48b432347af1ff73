// Total maps. Two are `==` when they agree at every key.
module Map

// A value for each key.
assume type t (k:eqtype) (v:Type)

// The map that has one value everywhere.
assume val const : #k:eqtype -> #v:Type -> value:v -> t k v

// The value at a key.
assume val sel : #k:eqtype -> #v:Type -> m:t k v -> key:k -> v

// The map with the value at one key replaced.
assume val upd : #k:eqtype -> #v:Type -> m:t k v -> key:k -> value:v -> t k v

// The map with `f` applied to the value at one key.
let adjust (#k:eqtype) (#v:Type) (m:t k v) (key:k) (f:v -> v) : t k v = upd m key (f (sel m key))

// The map with the values at two keys exchanged.
let swap (#k:eqtype) (#v:Type) (m:t k v) (i j:k) : t k v = upd (upd m i (sel m j)) j (sel m i)

// The map that has these pairs, and `fallback` elsewhere. The first pair with a key wins.
let rec of_list (#k:eqtype) (#v:Type) (fallback:v) (pairs:list (k * v)) : t k v =
  match pairs with
  | [] -> const fallback
  | (key, value) :: rest -> upd (of_list fallback rest) key value

// A map in which a key may have no value. `sel` then gives `None`.
type partial (k:eqtype) (v:Type) = t k (option v)

// The partial map with no values.
let empty (#k:eqtype) (#v:Type) : partial k v = const None

// Whether a key has a value.
let contains (#k:eqtype) (#v:Type) (m:partial k v) (key:k) : bool = Some? (sel m key)

// The value at a key that has one.
let get (#k:eqtype) (#v:Type) (m:partial k v) (key:k{contains m key}) : v = Some?.v (sel m key)

// The partial map with a value at one key.
let add (#k:eqtype) (#v:Type) (m:partial k v) (key:k) (value:v) : partial k v =
  upd m key (Some value)

// The partial map with no value at one key.
let remove (#k:eqtype) (#v:Type) (m:partial k v) (key:k) : partial k v = upd m key None

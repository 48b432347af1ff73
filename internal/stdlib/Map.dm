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

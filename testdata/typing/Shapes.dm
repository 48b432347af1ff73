// A record for Fields.dm to name from outside.
module Shapes

type point = { x : int; y : nat }
let origin : point = { x = 0; y = 0 }

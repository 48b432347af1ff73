// Subscriptions: the messages that an app wants at intervals, as data.
module Sub

type interval = int
type t (msg:Type) = Bag.t (interval * msg)

let none (#msg:Type) : t msg = Bag.Batch []
let every (#msg:Type) (i:interval) (m:msg) : t msg = Bag.One (i, m)
let batch (#msg:Type) (subs:list (t msg)) : t msg = Bag.Batch subs

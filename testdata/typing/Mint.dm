// Private types that are easy to reach by mistake. Forgery.dm looks at this from outside.
module Mint

private type coin = { worth : int; serial : int }
type price = { worth : int }
let serial_of (c:coin) : int = c.serial

private val amount : Type
let amount = int

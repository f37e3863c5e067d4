module Tiny.Nat where

data Nat : Set where
  zero : Nat
  suc  : Nat → Nat

infixl 6 _+_
_+_ : Nat → Nat → Nat
zero  + n = n
suc m + n = suc (m + n)

double : Nat → Nat
double n = n + n

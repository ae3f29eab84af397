// For those who compare algorithms: halfscalar.hpp, integers as text, and moduli known only at run time.
#pragma once

#include <halfscalar/halfscalar.hpp>
#include <halfscalar/halve/modulus.hpp>
#include <halfscalar/integer/text.hpp>

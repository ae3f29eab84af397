// For those who compare algorithms: halfscalar.hpp, integers as text, and moduli known only at run time.
#pragma once

#include <halfscalar/api/modulus.hpp>
#include <halfscalar/halfscalar.hpp>
#include <halfscalar/integer/text.hpp>

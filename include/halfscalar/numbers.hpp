// For those who compare algorithms: halfscalar.hpp, integers as text, run-time moduli and check_halver.
#pragma once

#include <halfscalar/api/check_halver.hpp>
#include <halfscalar/api/modulus.hpp>
#include <halfscalar/halfscalar.hpp>
#include <halfscalar/integer/text.hpp>

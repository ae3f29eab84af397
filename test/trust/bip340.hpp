// The check of Taproot's tweaks that needs no library.
#pragma once

namespace halfscalar::trust {

/// Each refusal of a tweak has its reason, alone and in every lane. A wrong verdict ends the program.
void check_tweaks();

}  // namespace halfscalar::trust

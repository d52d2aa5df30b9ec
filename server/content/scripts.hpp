#pragma once

#include "fray/content/sources.hpp"
#include "fray/engine/model/pack.hpp"

namespace fray::content {

// The pack's `scripts`. Returns whether they all load.
bool read_scripts(const Node& list, Sources& sources, engine::Pack& pack);

// The script that a field names, as in `"boss.enrage"`.
inline const engine::Script* read_script(const Node& name, const engine::Pack& pack) {
  return name.reference("script", pack.scripts);
}

}  // namespace fray::content

#pragma once

#include <memory>
#include <string_view>

#include "fray/content/problems.hpp"
#include "fray/engine/model/pack.hpp"

namespace fray::content {

// A copy of one of the pack's scenarios, changed for one match. It points into the pack, which must outlive it.
// Throws InvalidPack, whose problems name the file "setup".
std::shared_ptr<const engine::Scenario> apply_setup(const engine::Pack& pack, const engine::Scenario& scenario,
                                                    std::string_view setup_json);

}  // namespace fray::content

#pragma once

#include "fray/engine/model/pack.hpp"

namespace fray::bots {

// `basic` weighs one action at a time. The next three search, each with four times the work of the one before. `pack`
// asks the pack's scripts, and searches where they give no action.
enum class Kind : std::uint8_t { basic, quick, search, deep, pack };
constexpr auto names_of(Kind) { return engine::name_list("basic", "quick", "search", "deep", "pack"); }

std::optional<Kind> kind_named(std::string_view name);
// The one that plays unless another is asked for.
Kind usual_kind(const engine::Scenario& scenario);

}  // namespace fray::bots

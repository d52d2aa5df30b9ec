#pragma once

#include <functional>

#include <gmock/gmock.h>

#include "fray/content/pack.hpp"

// Small packs for the loader's tests.
namespace fray::content {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

// A valid pack with one of most things and the scenario "s", under a JSON merge patch. `fields` has no outer braces.
Files draft(const std::string& fields, Files others = {});
Files draft_scenario(const std::string& fields, Files others = {});
std::shared_ptr<const engine::Pack> rules_of(const Files& files);

// One problem a line, or "valid".
std::string report_of(const std::function<void()>& load);
std::string report_of(const Files& files);

// JSON fields, and the start of the only problem with them, from its location on.
using Faults = std::vector<std::pair<std::string, std::string>>;
void expect_faults(const std::function<std::string(const std::string&)>& report, const std::string& prefix,
                   const Faults& faults);

std::string repeated(std::string_view text, std::size_t times);
// Its rows, joined by slashes.
std::string drawn(const engine::FloorPlan& plan, const engine::TileKinds& tiles = {});

}  // namespace fray::content

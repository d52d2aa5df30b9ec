#pragma once

#include "fray/replay/recorder.hpp"

namespace fray::fuzz {

// Throws a finding unless it holds.
void expect(bool holds, std::string_view what, std::string_view evidence = {});

// Has every kind of rule.
const std::shared_ptr<const content::Pack>& gamut();
const std::shared_ptr<const content::Pack>& primer();

// Lets bots play at most that many steps. `after_step` gets the recorder.
replay::Recorder played(const replay::Origin& origin, int steps,
                        const std::function<void(const replay::Recorder&)>& after_step = {});

}  // namespace fray::fuzz

#pragma once

#include "fray/replay/timeline.hpp"

namespace fray::cli {

// Under the pack in that folder, unless it is empty. A recording that ends early is told of on stderr.
replay::TimelinePointer load_timeline(const std::string& file, const std::string& pack_folder);
// With a store, `file` is the code of a match in it.
replay::TimelinePointer load_timeline(const std::string& file, const std::string& store,
                                      const std::string& pack_folder);

// The same, with the code that a server offers it under.
std::pair<const std::string, replay::TimelinePointer> load_served_recording(const std::string& file,
                                                                            const std::string& pack_folder);

}  // namespace fray::cli

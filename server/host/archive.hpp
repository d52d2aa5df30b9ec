#pragma once

#include <optional>
#include <string>

#include "fray/replay/origin.hpp"
#include "fray/store/store.hpp"

// Playing a stored match again, to recover it or to write its recording.
namespace fray::host {

replay::Origin stored_origin(const store::StoredMatch& stored, std::shared_ptr<const content::Pack> pack);
engine::Input stored_input(const store::Step& step);

// Throws unless the step, applied again, went as it did when it was stored.
void check_replayed(std::int64_t number, const store::Step& step, const engine::Verdict& verdict,
                    const engine::Battle& battle);

// Empty if there is no such match.
std::optional<std::string> export_recording(store::Store& store, const std::string& match);

}  // namespace fray::host

#pragma once

#include "fray/content/pack.hpp"
#include "fray/host/match/job.hpp"

// What is too long for one answer, a part at a time.
namespace fray::host::jobs {

// The image, in base64.
Answer tileset(const content::Pack& pack, const Job& job, std::size_t offset);
// Gives the request its `run` and its `done`.
Job recording(Job request, std::string player, std::size_t offset);

}  // namespace fray::host::jobs

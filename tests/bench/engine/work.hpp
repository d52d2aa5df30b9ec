#pragma once

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "fray/replay/origin.hpp"

namespace fray::bench {

inline replay::Origin origin_in(std::string_view pack_folder, std::string scenario) {
  return {content::load_pack(std::filesystem::path(FRAY_SOURCE_FOLDER) / pack_folder), std::move(scenario), "bench"};
}

inline void must(const engine::Verdict& refusal) {
  if (refusal) throw std::runtime_error(std::string(refusal->reason));
}

// Every case runs a fixed number of times, so its checksum is the same on every machine.
inline void show_checksum(benchmark::State& state, std::uint64_t checksum) {
  state.SetLabel(fmt::format("{:016x}", checksum));
}

}  // namespace fray::bench

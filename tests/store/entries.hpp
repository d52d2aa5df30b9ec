#pragma once

#include "fray/store/store.hpp"

namespace fray::store {

inline Entry creation(const std::string& match, const std::string& pack = "hash") {
  return {.match = match,
          .creation = Creation{pack, std::make_shared<Files>(Files{{"pack.json", "{}"}}), "origin of " + match}};
}

inline Entry steps(const std::string& match, std::int64_t after, const std::vector<std::string>& inputs) {
  Entry entry{match, after};
  for (const std::string& input : inputs) entry.steps.push_back({input});
  return entry;
}

inline void commit(Store& store, const std::vector<Entry>& entries) { store.commit(entries); }

inline std::vector<std::string> inputs(Store& store, const std::string& match) {
  const StoredMatch stored = store.load(match, From::start).value();
  std::vector<std::string> found;
  found.reserve(stored.steps.size());
  for (const Step& step : stored.steps) found.push_back(step.input);
  return found;
}

}  // namespace fray::store

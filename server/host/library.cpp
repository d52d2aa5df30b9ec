#include "fray/host/library.hpp"

#include <set>

#include <fmt/format.h>

#include "fray/protocol/error.hpp"
#include "fray/support/text.hpp"

namespace fray::host {

Library::Library(const std::vector<PackPointer>& packs) {
  std::set<std::string> names;
  for (const PackPointer& pack : packs) {
    if (!by_hash_.try_emplace(pack->hash, pack).second) continue;
    if (!names.insert(pack->rules->name).second) {
      throw std::runtime_error(fmt::format("two different packs are named {}", quote(pack->rules->name)));
    }
    for (const auto& [name, scenario] : pack->rules->scenarios) offers_.push_back({pack, &scenario});
  }
}

Offer Library::find(std::string_view name) const {
  const bool is_full = name.find('/') != std::string_view::npos;
  std::vector<std::string> known;
  std::vector<std::string> fitting;
  const Offer* found = nullptr;
  for (const Offer& offer : offers_) {
    if (known.emplace_back(is_full ? offer.full_name() : offer.scenario->name) != name) continue;
    fitting.push_back(quote(offer.full_name()));
    found = &offer;
  }
  if (fitting.size() == 1) return *found;
  if (fitting.empty()) {
    const std::vector<std::string_view> names(known.begin(), known.end());
    throw protocol::Error(protocol::code::not_found, unknown_name("scenario", name, names));
  }
  throw protocol::Error(protocol::code::bad_request,
                        fmt::format("several packs have {}; say {}", quote(name), fmt::join(fitting, " or ")));
}

PackPointer Library::pinned(const std::string& hash, store::Store& store) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(by_hash_, [](const auto& entry) { return entry.second.expired(); });
  PackPointer pack = by_hash_[hash].lock();
  if (!pack) {
    pack = content::load_pack(store.load_pack(hash), "the stored pack");
    by_hash_[hash] = pack;
  }
  return pack;
}

}  // namespace fray::host

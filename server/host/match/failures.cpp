#include "fray/host/match/failures.hpp"

#include <spdlog/spdlog.h>

#include "fray/store/store.hpp"
#include "fray/support/text.hpp"

namespace fray::host {

protocol::Error no_such_match(std::string_view id) {
  return {protocol::code::not_found, fmt::format("there is no match {}", quote(id))};
}

protocol::Error explain(std::string_view match, const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const protocol::Error& error) {
    return error;
  } catch (const store::StoreError& fault) {
    spdlog::error("match {} cannot be read: {}", quote(match), printable(fault.what()));
    return unreadable_store();
  } catch (const std::exception& fault) {
    spdlog::error("match {} cannot be restored: {}", quote(match), printable(fault.what()));
    return {protocol::code::match_damaged, "this match cannot be restored; the server's log says why"};
  }
}

}  // namespace fray::host

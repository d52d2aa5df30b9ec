#include "fray/net/store_calls.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/match/failures.hpp"
#include "fray/support/text.hpp"

namespace fray::net {

void ask_store(host::Host& host, const http::Reply& reply, std::function<void(store::Store&)> work,
               store::Access access) {
  auto task = [reply, work = std::move(work)](store::Store& store) {
    try {
      work(store);
    } catch (const protocol::Error& error) {
      reply(http::error_response(error));
    } catch (const std::exception& fault) {
      spdlog::error("the store failed an HTTP request: {}", printable(fault.what()));
      reply(http::error_response(host::unreadable_store()));
    }
  };
  if (access == store::Access::read) return host.journal().read(std::move(task));
  host.journal().maintain(std::move(task));
}

}  // namespace fray::net

#include <charconv>

#include <spdlog/spdlog.h>

#include "fray/backend/handlers.hpp"
#include "fray/backend/limits.hpp"
#include "fray/host/match/failures.hpp"
#include "fray/support/text.hpp"

// Results are read from the store as they were committed, and load no match.
namespace fray::backend {
namespace {

using protocol::Error;
namespace code = protocol::code;

// The last result that its holder has read. It names the match too, so that a store that was restored from a backup,
// and has given that place again, is noticed.
struct Cursor {
  std::int64_t place = 0;
  std::string match;

  std::string text() const { return place == 0 ? "0" : fmt::format("{}-{}", place, match); }
};

Cursor read_cursor(const std::string& text) {
  Cursor cursor;
  std::from_chars(text.data(), text.data() + text.size(), cursor.place);
  cursor.match = text.substr(text.find('-') + 1);
  if (text.empty() || (cursor.place >= 0 && cursor.text() == text)) return cursor;
  throw Error(code::bad_request, R"("after" must be the "next" of an earlier answer)");
}

Response page_after(store::Store& store, Cursor cursor, std::size_t limit) {
  const store::ResultPage page = store.results(cursor.place, static_cast<std::int64_t>(limit) + 1);
  std::span<const store::Result> fresh = page.results;
  const bool is_kept = !fresh.empty() && fresh.front().place == cursor.place;
  if (cursor.place > page.last_place || (is_kept && fresh.front().match != cursor.match)) {
    throw Error(code::stale, "this store never gave that cursor; if it was restored or replaced, read from the start");
  }
  if (is_kept) fresh = fresh.subspan(1);
  fresh = fresh.first(std::min(limit, fresh.size()));
  if (!fresh.empty()) cursor = {fresh.back().place, fresh.back().match};
  return net::http::json_response([&](JsonWriter& out) {
    out.key("results").array(fresh, [&](const store::Result& result) { out.raw(result.text); });
    out.field("next", cursor.text());
  });
}

void ask_store(host::Host& host, const Reply& reply, const std::function<void(store::Store&)>& read) {
  host.journal().read([reply, read](store::Store& store) {
    try {
      read(store);
    } catch (const Error& error) {
      reply(net::http::error_response(error));
    } catch (const std::exception& fault) {
      spdlog::error("cannot read results: {}", printable(fault.what()));
      reply(net::http::error_response(host::unreadable_store()));
    }
  });
}

// Only the match can tell "not yet" from "never".
void explain_absence(host::Host& host, const std::string& match, const Reply& reply) {
  host.matches().submit(match, job_for(reply, [](host::LiveMatch& /*live*/) -> std::string {
                          throw Error(code::wrong_status, "the match has no result yet");
                        }));
}

}  // namespace

void read_result(host::Host& host, const Request& request, const Reply& reply) {
  ask_store(host, reply, [&host, reply, match = match_of(request), loop = request.loop](store::Store& store) {
    if (const auto result = store.result(match)) return reply({.body = *result + '\n'});
    loop->post([&host, reply, match] { explain_absence(host, match, reply); });
  });
}

void read_results(host::Host& host, const Request& request, const Reply& reply) {
  const Cursor cursor = read_cursor(request.parameter("after").value_or(""));
  const int limit = std::min(request.number("limit").value_or(limits::results_page), limits::results_page);
  if (limit == 0) throw Error(code::bad_request, R"("limit" must be 1 or more)");
  ask_store(host, reply, [reply, cursor, limit](store::Store& store) { reply(page_after(store, cursor, limit)); });
}

}  // namespace fray::backend

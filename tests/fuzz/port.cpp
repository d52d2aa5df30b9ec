// The game port from its first byte: telling HTTP from lines, the page, and a WebSocket with its compression.
#include <algorithm>

#include <spdlog/spdlog.h>

#include "../host/fakes.hpp"
#include "fray/fuzz/playing.hpp"
#include "fray/fuzz/targets.hpp"
#include "fray/net/asio_loop.hpp"
#include "fray/net/connections.hpp"
#include "fray/net/page.hpp"

namespace fray::fuzz {
namespace {

// A client that sends all it has, so many bytes at a time, and then closes its half.
class ScriptedStream final : public net::Stream {
 public:
  ScriptedStream(host::Loop& loop, std::string_view input, std::size_t piece, std::string& output)
      : loop_(loop), input_(input), piece_(piece), output_(output) {}

  void open(Done done) override { complete(std::move(done), net::Io::done, 0); }

  void read(std::span<char> into, Done done) override {
    const net::Io result = input_.empty() ? net::Io::ended : net::Io::done;
    // A client sends no frame until its upgrade has been answered, so a read stops where a header ends.
    const std::string_view next = input_.substr(0, std::min(into.size(), piece_));
    const std::size_t header_end = next.find("\r\n\r\n");
    const std::size_t bytes =
        next.copy(into.data(), header_end == std::string_view::npos ? next.size() : header_end + 4);
    input_.remove_prefix(bytes);
    complete(std::move(done), result, bytes);
  }

  void write(std::string_view bytes, Done done) override {
    if (!is_closed_) output_ += bytes;
    complete(std::move(done), net::Io::done, bytes.size());
  }

  void finish(Done done) override { complete(std::move(done), net::Io::done, 0); }
  void close() override { is_closed_ = true; }
  void move_to(host::Loop& /*loop*/) override {}

 private:
  void complete(Done done, net::Io result, std::size_t bytes) {
    if (is_closed_) return loop_.post([done = std::move(done)] { done(net::Io::failed, 0); });
    loop_.post([done = std::move(done), result, bytes] { done(result, bytes); });
  }

  host::Loop& loop_;
  std::string_view input_;
  std::size_t piece_;
  std::string& output_;
  bool is_closed_ = false;
};

class GamePort {
 public:
  GamePort() {
    spdlog::set_level(spdlog::level::off);
    page_.add("index.html", "<h1>Fray</h1>");
    page_.add("assets/main.js", "plain");
    page_.add("assets/main.js.gz", "compressed");
  }
  ~GamePort() { loop_.discard_tasks(); }

  std::string answer_to(std::string_view input, std::size_t piece) {
    loop_.post([this, input, piece] {
      connections_.serve({loop_, std::make_unique<ScriptedStream>(loop_, input, piece, output_), "127.0.0.1"}, port_);
    });
    while (loop_.context().poll() > 0 || journal_.commit_one()) {
    }
    return output_;
  }

 private:
  std::string output_;
  net::AsioLoop loop_;
  host::FakeJournal journal_;
  host::Host host_{std::array<host::Loop*, 1>{&loop_}, journal_, {primer()}, host::Tokens("secret"), {}};
  net::Metrics metrics_;
  net::Connections connections_{host_, metrics_, {}};
  net::Page page_{""};
  net::HttpPort port_{
      [this](const net::http::Request& request, const net::http::Reply& reply) { reply(page_.answer(request)); },
      connections_};
};

// Worked out apart from `FirstBytes`, and only for what a browser could send.
bool starts_with_a_request_line(std::string_view input) {
  const std::size_t method_end = input.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ-");
  return method_end > 0 && method_end < 100 && input.substr(method_end).starts_with(" /");
}

bool has_an_answer_to_a_line(std::string_view output) { return output.find(R"({"type":")") != std::string_view::npos; }

// Masked with zeros, which leaves the content as it is.
std::string frame(char kind, std::string_view content) {
  return std::string{kind, static_cast<char>(0x80 | content.size()), 0, 0, 0, 0} + std::string(content);
}

// As one stored block, and the start of the empty one that ends a message.
std::string deflated(std::string_view text) {
  const auto size = static_cast<char>(text.size());
  return std::string{0, size, 0, static_cast<char>(~size), '\xff'} + std::string(text) + '\0';
}

}  // namespace

bool run_port(std::string_view input) {
  const std::string whole = GamePort().answer_to(input, input.size());
  const std::string dripped = GamePort().answer_to(input, 1 + (input.size() / 256));
  expect(whole.starts_with('{') == dripped.starts_with('{'), "how bytes are split decides nothing", dripped);
  for (const std::string& output : {whole, dripped}) {
    if (input.starts_with('{')) expect(output.starts_with('{'), "JSON is read as lines", output);
    if (starts_with_a_request_line(input)) expect(!output.starts_with('{'), "a request is read as HTTP", output);
    if (output.starts_with('{')) continue;
    const std::string_view http = std::string_view(output).substr(0, output.find(" 101 Switching Protocols\r\n"));
    expect(!has_an_answer_to_a_line(http), "nothing in HTTP is read as a line", output);
  }
  return whole.starts_with("HTTP/1.1 200") || whole.find(R"({"type":"ok")") != std::string::npos;
}

Samples port_samples() {
  const std::string hello = R"({"type":"hello","protocol":1,"name":"Aki"})";
  const std::string get = "GET /m/K7Q2M9XA HTTP/1.1\r\nHost: fray\r\n\r\n";
  const std::string upgrade =
      "GET / HTTP/1.1\r\nHost: fray\r\nOrigin: http://fray\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
  const std::string offer = "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n";
  const std::string scenarios = R"({"type":"scenarios"})";
  return {
      hello + "\n" + get,
      "\r\nHEAD http://fray/ HTTP/1.1\r\n\r\n" + hello + "\n",
      "GET /assets/main.js HTTP/1.1\r\nAccept-Encoding: br;q=0, gzip\r\nIf-None-Match: \"0\"\r\n\r\n" + get,
      get + "POST / HTTP/1.1\r\nContent-Length: " + std::to_string(hello.size() + 2) + "\r\n\r\n\n" + hello + "\n",
      get + "PUT / HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n\n\r\n0\r\n\r\n",
      upgrade + "\r\n" + frame('\x01', hello.substr(0, 9)) + frame('\x89', "ping") + frame('\x80', hello.substr(9)),
      upgrade + offer + "\r\n" + frame('\xc1', deflated(hello)) + frame('\xc1', deflated(scenarios)) +
          frame('\x88', ""),
  };
}

}  // namespace fray::fuzz

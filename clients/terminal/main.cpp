#include <iostream>

#include <CLI/CLI.hpp>

#include "app.hpp"
#include "fray/client/narration.hpp"
#include "fray/support/text.hpp"

namespace {

constexpr int could_not_run = 2;

int run(int argc, char** argv) {
  fray::terminal::Options options;
  CLI::App app("Play Fray in a terminal. With no match named, a menu opens.", "fray-tui");
  app.set_version_flag("--version", FRAY_VERSION);
  app.add_option("--connect", options.connect, "The server")->type_name("[tls://]HOST:PORT")->capture_default_str();
  app.add_option("--ca-file", options.link.ca_file, "With TLS, trust this certificate")->type_name("FILE");
  app.add_option("--password", options.link.password, "The server's password")->envname("FRAY_PASSWORD");
  app.add_option("--name", options.name, "Your name; the same name returns to the same seat")->type_name("NAME");
  auto* join = app.add_option("--join", options.join, "Take a seat in a match")->type_name("MATCH");
  auto* create = app.add_option("--create", options.create, "Start a match")->type_name("SCENARIO")->excludes(join);
  app.add_option("--spectate", options.spectate, "Watch a match")->type_name("MATCH")->excludes(join, create);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : could_not_run;
  }
  if (options.name && !fray::is_utf8(*options.name)) throw std::invalid_argument("the name is not UTF-8 text");
  fray::terminal::play(options);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << fray::printable(fray::client::as_sentence(error.what())) << '\n';
    return could_not_run;
  }
}

#include <kryopp/reader.hpp>

namespace kryopp {

Reader::Reader(const Setup& setup, Bytes bytes) : state_(std::make_unique<detail::TypedReadState>(setup)) {
  open(bytes);
}

Reader::Reader(const Setup& setup, Source& source) : Reader(setup, Bytes()) { open(source); }

void Reader::open(Bytes bytes) {
  state_->open(bytes);
  state_->reset();
}

void Reader::open(Source& source) {
  open(Bytes());
  state_->input.reset(source);
}

}  // namespace kryopp

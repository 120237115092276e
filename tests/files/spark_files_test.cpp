// The files that real Spark wrote, as the program and the profiler meet them.

#include <array>
#include <filesystem>

#include <kryopp/classpath.hpp>
#include <kryopp/spark.hpp>

#include "files/event_log.hpp"
#include "files/split_reader.hpp"
#include "files/unpacked_file.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "wire/message.hpp"

namespace kryopp::test {
namespace {

std::string sample(const std::string& name) { return data_path("spark/" + name); }

std::string unpacked_text(const std::string& path) {
  const std::unique_ptr<Source> source = detail::open_unpacked(path);
  std::string text;
  std::array<std::uint8_t, 4096> piece{};
  while (const std::size_t count = source->read(piece)) text.append(piece.begin(), piece.begin() + count);
  return text;
}

std::string json_in(const std::string& name) { return unpacked_text(sample(name + ".jsonl.gz")); }
Buffer shuffle_part(const std::string& suffix) {
  return read_file(sample("spills-lz4/shuffle_0_0_0" + suffix));
}

Outcome run_as_job(Arguments arguments, Bytes input = {}) {
  arguments.insert(arguments.end(), {"--event-log", sample("events.zstd"), "--classpath", sample("app.jar")});
  return run_kryopp(std::move(arguments), input);
}

Buffer longs(std::initializer_list<std::uint64_t> numbers) {
  Buffer bytes;
  for (const std::uint64_t number : numbers) {
    for (int shift = 56; shift >= 0; shift -= 8) bytes.push_back(static_cast<std::uint8_t>(number >> shift));
  }
  return bytes;
}

/// A shuffle file of one partition.
std::string write_shuffle(const TemporaryFolder& folder, Bytes data) {
  folder.write("shuffle_0_0_0.index", longs({0, data.size()}));
  return folder.write("shuffle_0_0_0.data", data);
}

TEST(Shuffle, IsReadUnderEachCodecWithItsSpills) {
  for (const std::string codec : {"lz4", "snappy", "zstd", "lzf"})
    EXPECT_TRUE(
        prints(run_as_job({"dump", sample("spills-" + codec + "/shuffle_0_0_0.data")}), json_in("spills")))
        << codec;
}

TEST(Shuffle, IsReadOnceHoweverItsFilesAreNamed) {
  const std::string stem = sample("spills-lz4/shuffle_0_0_0");
  EXPECT_TRUE(prints(run_as_job({"dump", stem + ".checksum.ADLER32", stem + ".data", stem + ".index"}),
                     json_in("spills")));
  EXPECT_TRUE(prints(run_as_job({"dump", stem + ".index"}), json_in("spills")));
}

TEST(Shuffle, OnePartitionOrTheFirstRecordsMayBeChosen) {
  const TemporaryFolder folder;
  const std::string data =
      folder.write("shuffle_0_0_0.data", hex("03 01 'ab' 00  00 03 01 'cd'  03 01 'ef' 00"));
  folder.write("shuffle_0_0_0.index", longs({0, 5, 5, 15}));
  EXPECT_TRUE(prints(run_as_job({"dump", data, "--partition", "2"}), "[null,\"cd\"]\n[\"ef\",null]\n"));
  EXPECT_TRUE(prints(run_as_job({"dump", data, "--partition", "1"}), ""));
  EXPECT_TRUE(
      prints(run_as_job({"dump", data, "missing", "--limit", "2"}), "[\"ab\",null]\n[null,\"cd\"]\n"));
  EXPECT_TRUE(fails(run_as_job({"dump", data, "--partition", "010"}), 2,
                    "partition 10. They are numbered from 0 to 2"));
  EXPECT_TRUE(fails(run_as_job({"dump", "-", "--partition", "0"}), 2, "for shuffle files"));
}

TEST(Shuffle, ConvertsToOneStreamOfKeysAndValues) {
  const std::string data = sample("spills-zstd/shuffle_0_0_0.data");
  EXPECT_TRUE(prints(run_as_job({"convert", data, "-o", "-"}), unpacked_text(data)));
}

TEST(Shuffle, EachKindOfChecksumIsVerified) {
  // The check values that catalogues of CRCs give.
  const std::array<std::pair<std::string, std::uint64_t>, 3> checks{
      {{"ADLER32", 0x091e01de}, {"CRC32", 0xcbf43926}, {"CRC32C", 0xe3069283}}};
  for (const auto& [algorithm, check] : checks) {
    const TemporaryFolder folder;
    const detail::RecordFiles files{{.paths = {write_shuffle(folder, bytes_of("123456789"))}}};
    const auto open = [&](std::uint64_t checksum) {
      folder.write("shuffle_0_0_0.checksum." + algorithm, longs({checksum}));
      detail::WorkQuotas quotas(files);
      return detail::SplitStreams(splits_of(inputs_of(files).at(0), files).at(0), files, {}, quotas).codec();
    };
    EXPECT_EQ(open(check), BlockCodec::none);
    EXPECT_ERROR(damaged, "partition 0: the bytes do not have the checksum", open(check + 1));
  }
}

TEST(Shuffle, FilesThatDoNotBelongTogetherAreRefused) {
  const Buffer data = shuffle_part(".data");
  Buffer flipped = data;
  flipped[40] ^= 1;
  const std::vector<std::tuple<std::string, Buffer, std::string>> cases{
      {".data", flipped, "checksum"},
      {".data", Buffer(data.first(9000)), "has 9000 bytes, but its index says 19060"},
      {".index", longs({0, 9, 5}), "not a shuffle index"},
      {".index", hex("00"), "64-bit numbers"},
      {".checksum.ADLER32", longs({1}), "1 checksums, but the index has 201"},
  };
  for (const auto& [replaced, content, message] : cases) {
    const TemporaryFolder folder;
    for (const std::string suffix : {".data", ".index", ".checksum.ADLER32"})
      folder.write("shuffle_0_0_0" + suffix, suffix == replaced ? content : shuffle_part(suffix));
    const Outcome outcome = run_as_job({"dump", folder.path()});
    EXPECT_TRUE(fails(outcome, 1, message));
    EXPECT_EQ(outcome.out, "");
  }
}

TEST(Shuffle, WithoutItsIndexIsReadWithAWarning) {
  const TemporaryFolder folder;
  const Outcome outcome = run_as_job({"dump", folder.write("shuffle_0_0_0.data", shuffle_part(".data"))});
  EXPECT_TRUE(fails(outcome, 0, "no shuffle_0_0_0.index"));
  EXPECT_EQ(outcome.out, json_in("spills"));
}

TEST(Shuffle, OfADataFrameIsPassedOverInAFolderThatHasMore) {
  const TemporaryFolder folder;
  write_shuffle(folder, read_file(sample("dataframe.data")));
  EXPECT_TRUE(fails(run_as_job({"dump", folder.path()}), 1, "DataFrame shuffle"));
  folder.write("rdd_1_0", hex("03 01 'ab'"));
  const Outcome outcome = run_as_job({"dump", folder.path()});
  EXPECT_TRUE(fails(outcome, 0, "passing over"));
  EXPECT_EQ(outcome.out, "\"ab\"\n");
}

TEST(Shuffle, ThatHoldsNoRecordsOfASerializerIsRefusedByName) {
  const std::vector<std::pair<Buffer, std::string>> cases{
      {read_file(sample("dataframe.data")), "DataFrame"},
      {read_file(sample("encrypted.data")), "encrypted shuffle"},
      {hex("03 01 'ab'"), "key that has no value"}};
  for (const auto& [data, message] : cases) {
    const TemporaryFolder folder;
    const Outcome outcome = run_as_job({"dump", write_shuffle(folder, data)});
    EXPECT_TRUE(fails(outcome, 1, message));
    EXPECT_EQ(outcome.out, "");
  }
}

void write_pieces(const TemporaryFolder& folder, const std::string& even, const std::string& odd) {
  const Buffer whole = read_file(sample("broadcast_0"));
  constexpr std::size_t size = 60;
  for (std::size_t piece = 0; piece * size < whole.size(); ++piece) {
    folder.write((piece % 2 == 0 ? even : odd) + "broadcast_0_piece" + std::to_string(piece),
                 whole.first(std::min(whole.size(), (piece + 1) * size)).subspan(piece * size));
  }
}

TEST(Broadcast, PiecesAreJoinedInNumericOrder) {
  const TemporaryFolder folder;
  write_pieces(folder, "", "");
  const std::string piece = folder.path("broadcast_0_piece");
  EXPECT_TRUE(prints(run_as_job({"dump", folder.path()}), json_in("broadcast")));
  EXPECT_TRUE(prints(run_as_job({"dump", piece + "10", piece + "0"}), json_in("broadcast")));
  std::filesystem::remove(piece + "4");
  EXPECT_TRUE(fails(run_as_job({"dump", folder.path()}), 1, "broadcast_0_piece4 is missing"));
  EXPECT_TRUE(fails(run_as_job({"dump", piece + "0"}), 1, "piece4"));
}

TEST(BlockManager, FilesThatBelongTogetherAreFoundAcrossItsFolders) {
  const TemporaryFolder disk;
  const std::string data = disk.write("blockmgr-a/0c/shuffle_0_0_0.data", shuffle_part(".data"));
  disk.write("blockmgr-a/30/shuffle_0_0_0.index", shuffle_part(".index"));
  disk.write("blockmgr-a/0f/shuffle_0_1_0.index", longs({0, 0}));
  disk.write("blockmgr-a/11/rdd_10_0", hex("03 01 'ten'"));
  disk.write("blockmgr-a/3f/rdd_9_0", hex("03 01 'nine'"));
  write_pieces(disk, "blockmgr-a/01/", "blockmgr-a/2e/");
  disk.write("blockmgr-a/05/broadcast_0", read_file(sample("broadcast_0")));
  const std::string all = json_in("broadcast") + "\"nine\"\n\"ten\"\n" + json_in("spills");
  EXPECT_TRUE(prints(run_as_job({"dump", data}), json_in("spills")));
  EXPECT_TRUE(prints(run_as_job({"dump", disk.path("blockmgr-a")}), all));

  disk.write("blockmgr-a/22/temp_shuffle_1f", hex("ff"));
  disk.write("blockmgr-a/22/broadcast_7_piece3", hex("ff"));
  const Outcome outcome = run_as_job({"dump", disk.path()});
  EXPECT_TRUE(fails(outcome, 0, "broadcast_7_piece3 and 1 more"));
  EXPECT_EQ(outcome.out, all);

  disk.write("blockmgr-b/38/shuffle_0_0_0.checksum.CRC32", longs({1}));
  EXPECT_TRUE(fails(run_as_job({"dump", disk.path("blockmgr-a"), disk.path("blockmgr-b")}), 1, "CRC32"));
}

Setup setup_of_job() {
  const detail::LoggedJob job = detail::read_logged_job(sample("events.zstd"));
  SparkSettings settings;
  for (const auto& [key, value] : job.settings) settings.set(key, value);
  return spark(job.release, settings).classes(classpath(sample("app.jar"))).build();
}

TEST(InputSplits, TheirRecordsAndFramingAddUpToTheirBytes) {
  const detail::RecordFiles files{{.paths = {sample("spills-snappy"), sample("objects/part-00000")}}};
  detail::SplitReader reader(files, setup_of_job());
  std::map<detail::SplitKind, std::uint64_t> totals;
  std::vector<detail::InputSplit> splits;
  for (const detail::InputSplit& input : inputs_of(files))
    std::ranges::copy(splits_of(input, files), std::back_inserter(splits));
  for (const detail::InputSplit& split : splits) {
    std::uint64_t bytes = 0;
    reader.open(split);
    const detail::SplitSummary summary = reader.read_rest([&](const detail::SplitRecord& record) {
      bytes += record.key_bytes + record.value_bytes;
      return true;
    });
    EXPECT_EQ(bytes + summary.framing_bytes, summary.bytes);
    EXPECT_EQ(summary.codec, split.partition ? BlockCodec::snappy : BlockCodec::none);
    totals[summary.kind] += summary.bytes;
  }
  EXPECT_EQ(totals[detail::SplitKind::shuffle],
            unpacked_text(sample("spills-lz4/shuffle_0_0_0.data")).size());
  EXPECT_EQ(totals[detail::SplitKind::object_file], read_file(files.paths[1]).size());
}

TEST(FileReader, GivesTheRecordsThatDumpPrints) {
  for (const char* input : {"spills-snappy", "objects"}) {
    FileReader reader(setup_of_job(), {.paths = {sample(input)}});
    // Each must outlast the reads after it.
    std::vector<Record> records;
    for (Record record; reader.read(record);) records.push_back(record);
    std::string json;
    for (const Record& record : records) json += to_json(record.value()) + '\n';
    EXPECT_TRUE(prints(run_as_job({"dump", sample(input)}), json));
  }
}

TEST(FileReader, GivesAKeyApartAndConvertsAsTheProgramDoes) {
  const InputFiles files{.paths = {sample("spills-lz4")}};
  Record key;
  Record value;
  ASSERT_TRUE(FileReader(setup_of_job(), files).read(key, value));
  EXPECT_EQ('[' + to_json(key.value()) + ',' + to_json(value.value()) + ']',
            split(run_as_job({"dump", files.paths[0]}).out, '\n').at(0));
  FileReader reader(setup_of_job(), files);
  MemorySink output;
  EXPECT_GT(convert(reader, reader.setup(), output), 0U);
  EXPECT_TRUE(prints(run_as_job({"convert", files.paths[0], "-o", "-"}), output.received.text()));
}

TEST(FileReader, DetectsOrChecksTheSetup) {
  const InputFiles files{.paths = {data_path("streams/spark41-click.bin")}};
  const std::string jar = data_path("app-2.13.jar");
  EXPECT_TRUE(FileReader(jar, files).setup().references());
  const auto wrong = spark("4.1").references(false).classes(classpath(jar)).build();
  EXPECT_ERROR(damaged, "It reads cleanly with", FileReader(wrong, files));
}

TEST(ObjectFile, ItsRecordsAreTheElementsOfItsBatches) {
  EXPECT_EQ(split(run_as_job({"dump", sample("objects")}).out, '\n').size(),
            split(json_in("objects"), '\n').size());
  // The JSON has its keys in Kryo's order.
  const Outcome kryo = run_as_job({"convert", sample("objects"), "-o", "-"});
  EXPECT_TRUE(prints(run_as_job({"dump", "-"}, bytes_of(kryo.out)), json_in("objects")));
}

TEST(ObjectFile, SyncMarksAreCheckedAndOtherSequenceFilesAreNamed) {
  const Buffer whole = read_file(sample("objects/part-00000"));
  constexpr std::size_t header_size = 95;
  const Buffer sync = hex("ff ff ff ff") + Buffer(whole.first(header_size).last(16));
  EXPECT_TRUE(prints(run_as_job({"dump", "-"}, whole + sync), run_as_job({"dump", "-"}, whole).out));
  EXPECT_TRUE(fails(run_as_job({"dump", "-"}, whole + hex(repeated("ff", 20))), 1, "wrong sync mark"));
  EXPECT_TRUE(fails(run_as_job({"dump", "-"}, whole.first(2000)), 1, "cut off"));
  EXPECT_TRUE(
      fails(run_as_job({"dump", "-"}, bytes_of("SEQ\6\3x.K\3x.V")), 1, "SequenceFile of x.K and x.V"));
}

TEST(EventLog, MayBeRolledCompactedOrStillBeingWritten) {
  const Buffer log = read_file(sample("events.zstd"));
  const TemporaryFolder folder;
  for (const char* name : {"appstatus_a.inprogress", "events_1_a", "events_9_a.zstd", "events_10_a"})
    folder.write(name, {});
  folder.write("events_9_a.zstd.compact", log.first(log.size() - 5));
  EXPECT_EQ(detail::event_log_files(folder.path()),
            (Arguments{folder.path("events_9_a.zstd.compact"), folder.path("events_10_a")}));
  EXPECT_EQ(detail::read_logged_job(folder.path()).release, "4.1.2");
  EXPECT_ERROR(truncated, "compact", unpacked_text(folder.path("events_9_a.zstd.compact")));
}

TEST(EventLog, OtherOptionsWinOverIt) {
  const std::string start =
      "\xef\xbb\xbf{\"Event\":\"SparkListenerLogStart\",\"Spark Version\":\"3.5.1\"}\r\n\r\n";
  const std::string log =
      start +
      R"({"Event":"SparkListenerEnvironmentUpdate","Spark Properties":{"spark.kryo.unsafe":"false"}})";
  const TemporaryFolder folder;
  const auto dump = [&](const char* record, Arguments more, const std::string& text) {
    more.insert(more.begin(), {"dump", folder.write("data", hex(record)), "--event-log", "-"});
    return run_kryopp(more, bytes_of(text));
  };
  EXPECT_TRUE(prints(dump("02 0a", {}, log), "5\n"));
  EXPECT_TRUE(prints(dump("02 05 00 00 00", {"--conf", "spark.kryo.unsafe=true"}, log), "5\n"));
  EXPECT_TRUE(fails(dump("00", {"--spark", "9"}, log), 2, "Spark '9'"));
  std::string utf16 = "\xff\xfe";
  for (const char c : log.substr(3)) utf16 += {c, '\0'};
  EXPECT_TRUE(prints(dump("02 0a", {}, utf16), "5\n"));
  EXPECT_TRUE(fails(dump("00", {}, log.substr(0, log.size() - 1)), 1, "line 3 is not an event"));
  EXPECT_TRUE(fails(dump("00", {}, start), 1, "ends before the job's settings"));
  EXPECT_TRUE(fails(dump("00", {}, "INFO SparkContext: Running"), 1, "not the start of a Spark event log"));
}

TEST(Shuffle, FromTheSlowMergeHasTheChecksumsOfItsSpills) {
  for (const std::string codec : {"lz4", "zstd"}) {
    const TemporaryFolder folder;
    for (const std::string suffix : {".data", ".index"})
      folder.write("shuffle_0_0_0" + suffix,
                   read_file(sample(detail::concat("spills-", codec, "/shuffle_0_0_0", suffix))));
    folder.write("shuffle_0_0_0.checksum.ADLER32",
                 read_file(sample("spills-lzf/shuffle_0_0_0.checksum.ADLER32")));
    // LZ4 vouches for its own blocks.
    const Outcome unaided = run_as_job({"dump", folder.path()});
    EXPECT_TRUE(codec == "lz4" ? prints(unaided, json_in("spills"))
                               : fails(unaided, 1, "fastMergeEnabled=false"));
    EXPECT_TRUE(
        prints(run_as_job({"dump", folder.path(), "--conf", "spark.shuffle.unsafe.fastMergeEnabled=false"}),
               json_in("spills")));
  }
}

TEST(Shuffle, ThatIsRenamedOrMergedIsStillReadAsPairs) {
  const TemporaryFolder folder;
  for (const char* name :
       {"shuffle_0_0_0 (1).data", "old-shuffle_0_0_0.data.bak", "shuffleMerged_app-1_0_0_7.data"})
    EXPECT_TRUE(prints(run_as_job({"dump", folder.write(name, shuffle_part(".data"))}), json_in("spills")))
        << name;
  folder.write("shuffleMerged_app-1_0_0_7.index", longs({0, 20000}));
  EXPECT_TRUE(fails(run_as_job({"dump", folder.path("shuffleMerged_app-1_0_0_7.data")}), 1, "truncated"));
}

TEST(Shuffle, WithNoNameIsRefusedUntilItsKindIsGiven) {
  for (const char* name :
       {"spills-lz4/shuffle_0_0_0.data", "spills-snappy/shuffle_0_0_0.data", "spills-zstd/shuffle_0_0_0.data",
        "spills-lzf/shuffle_0_0_0.data", "partition.lz4"}) {
    const Outcome outcome = run_as_job({"dump", "-"}, read_file(sample(name)));
    EXPECT_TRUE(fails(outcome, 1, "--kind shuffle")) << name;
    EXPECT_EQ(outcome.out, "");
  }
  const Buffer data = shuffle_part(".data");
  EXPECT_TRUE(prints(run_as_job({"dump", "-", "--kind", "shuffle"}, data), json_in("spills")));
  EXPECT_EQ(split(run_as_job({"dump", "-", "--kind", "stream"}, data).out, '\n').size(),
            2 * split(json_in("spills"), '\n').size());
}

TEST(Broadcast, HoldsExactlyOneValue) {
  const TemporaryFolder folder;
  EXPECT_TRUE(fails(run_as_job({"dump", folder.write("broadcast_1", {})}), 1, "the broadcast is empty"));
  const Outcome outcome = run_as_job({"dump", folder.write("broadcast_2", hex("03 01 'ab' 00"))});
  EXPECT_TRUE(fails(outcome, 1, "offset 4: the value ends here"));
  EXPECT_EQ(outcome.out, "");
}

TEST(Header, IsSkippedBeforeAStreamOrEachFramedValue) {
  const Arguments dump{"dump", "-", "--kryo", "5", "--skip-bytes", "2"};
  EXPECT_TRUE(prints(run_kryopp(dump, hex("00 07  02 0a  02 0c")), "5\n6\n"));
  EXPECT_TRUE(fails(run_kryopp(dump, hex("00")), 1, "Check --skip-bytes"));
  Arguments framed = dump;
  framed.insert(framed.end(), {"--framing", "hex"});
  EXPECT_TRUE(prints(run_kryopp(framed, bytes_of("0007020a\n0007020c\n")), "5\n6\n"));
  EXPECT_TRUE(prints(
      run_as_job({"dump", "-", "--skip-bytes", "3"}, hex("01 02 03") + read_file(sample("broadcast_0"))),
      json_in("broadcast")));
}

/// A copy of a checkpoint's folder, to be damaged.
struct Checkpoint : TemporaryFolder {
  explicit Checkpoint(const std::string& name) {
    std::filesystem::copy(sample("checkpoint/" + name), path());
  }

  void remove(const std::string& name) const { std::filesystem::remove(path(name)); }
  Outcome dump() const { return run_as_job({"dump", path()}); }
};

TEST(Checkpoint, IsHeldToHadoopsChecksums) {
  const Checkpoint folder("rdd-5");
  EXPECT_EQ(split(folder.dump().out, '\n').size(), 60);
  Buffer part = read_file(folder.path("part-00001"));
  folder.write("part-00001", part.first(1024));
  EXPECT_TRUE(fails(folder.dump(), 1, "only 1024 bytes, too few for Hadoop's checksum file"));
  part[600] ^= 1;
  folder.write("part-00001", part);
  EXPECT_TRUE(fails(folder.dump(), 1, "bytes 512 to 1023 do not agree"));
  folder.write("part-00001", {});
  EXPECT_TRUE(fails(folder.dump(), 1, "only 0 bytes"));
}

TEST(Checkpoint, MustHaveAllOfItsParts) {
  const Checkpoint folder("rdd-13");
  EXPECT_EQ(split(folder.dump().out, '\n').size(), 150);
  folder.remove("part-00002");
  EXPECT_TRUE(fails(folder.dump(), 1, "part-00002 is missing"));
  folder.remove(".part-00002.crc");
  folder.remove(".part-00000.crc");
  folder.write("part-00000", {});
  EXPECT_TRUE(fails(folder.dump(), 1, "part-00000: it is empty"));
  folder.remove("part-00000");
  EXPECT_TRUE(fails(folder.dump(), 1, "part-00000 is missing"));
  EXPECT_EQ(run_as_job({"dump", folder.path("part-00001")}).status, 0);
}

TEST(PartFiles, OfAJobThatHasNotFinishedAreRefused) {
  const TemporaryFolder folder;
  folder.write("part-00000", read_file(sample("objects/part-00000")));
  folder.write("_temporary/0/attempt_1/part-00001", {});
  EXPECT_TRUE(fails(run_as_job({"dump", folder.path()}), 1, "has not finished"));
}

TEST(PartFiles, WithAStrayCopyAreRefused) {
  for (const char* copy : {"part-00000 (1)", "part-00000.bak", "part-00001._COPYING_"}) {
    const TemporaryFolder folder;
    folder.write("part-00000", hex("02 02"));
    folder.write(copy, hex("02 02"));
    EXPECT_TRUE(fails(run_kryopp({"dump", folder.path(), "--kryo", "4"}), 1, copy));
  }
}

TEST(PartFiles, OfADataFrameMaySkipNumbers) {
  const TemporaryFolder folder;
  folder.write("part-00003-1f0c-c000.txt", bytes_of("020a\n"));
  EXPECT_TRUE(prints(run_kryopp({"dump", folder.path(), "--kryo", "5", "--framing", "hex"}), "5\n"));
}

}  // namespace
}  // namespace kryopp::test

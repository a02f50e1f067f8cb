// A model, or the results of a run, for people or for programs. Each is what the command writes, so its hints
// name flags.
#pragma once

#include <id3/assess.hpp>
#include <id3/compare.hpp>
#include <id3/describe.hpp>
#include <id3/drift.hpp>
#include <id3/fit.hpp>
#include <iosfwd>

namespace id3 {

/// A model alone, in any format. An option that does not apply to the format is an error.
void show(std::ostream& out, const Model& model, const RenderOptions& options = {},
          const Context& context = {});

/// The first two are what the command prints, and the last two the pages of --report.
enum class ReportStyle { text, json, html, markdown };

/// A page also lists the notes that were made on the way.
void write_report(std::ostream& out, const Fit& fit, ReportStyle style = ReportStyle::text,
                  const Context& context = {}, const ReportOptions& options = {});
void write_report(std::ostream& out, const Assessment& assessment, ReportStyle style = ReportStyle::text,
                  const Context& context = {}, const ReportOptions& options = {});
void write_report(std::ostream& out, const Comparison& comparison, ReportStyle style = ReportStyle::text,
                  const Context& context = {}, const ReportOptions& options = {});
void write_report(std::ostream& out, const Drift& drift, ReportStyle style = ReportStyle::text,
                  const Context& context = {}, const ReportOptions& options = {});
void write_report(std::ostream& out, const Description& description, ReportStyle style = ReportStyle::text,
                  const Context& context = {}, const ReportOptions& options = {});

/// An equation beside its training rows, as SVG.
void write_plot(std::ostream& out, const Fit& fit, const Context& context = {});

}  // namespace id3

// The whole library.
#pragma once

#include <id3/assess.hpp>
#include <id3/compare.hpp>
#include <id3/describe.hpp>
#include <id3/drift.hpp>
#include <id3/fit.hpp>
#include <id3/read.hpp>
#include <id3/refit.hpp>
#include <id3/report.hpp>
#include <id3/rules.hpp>
#include <id3/score.hpp>

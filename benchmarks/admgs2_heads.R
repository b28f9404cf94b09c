# Print the seconds that ADMGs2 takes to list the heads, and then for [V], and its parameter count.
# Arguments: the graph as graphCr reads it; the limit in seconds; the model.
suppressMessages(library(ADMGs2))
arguments <- commandArgs(trailingOnly = TRUE)
# r = TRUE is the nested model, which is timed by the processor's clock.
nested <- arguments[3] == "nested"
now <- function() if (nested) sum(proc.time()[1:2]) else as.numeric(Sys.time())
graph <- graphCr(arguments[1])

timed <- function(work, limit) {
  setTimeLimit(elapsed = limit, transient = TRUE)
  start <- now()
  value <- try(work(), TRUE)
  seconds <- now() - start
  setTimeLimit()
  if (inherits(value, "try-error")) list(seconds = NA) else list(seconds = seconds, value = value)
}

# The faster of its two functions counts, once compiled. headsTails3 misses some recursive heads.
first <- if (nested) headsTails else headsTails3
invisible(first(graphCr("a -> b <-> c"), r = nested))
best <- timed(function() first(graph, r = nested), as.numeric(arguments[2]))
if (!nested) {
  other <- timed(function() headsTails(graph, r = FALSE), min(best$seconds, 30, na.rm = TRUE))
  if (!is.na(other$seconds) && !isTRUE(best$seconds < other$seconds)) best <- other
}
partition <- timed(function() ADMGs2:::factorize(graph, r = nested, ht = best$value), 30)
cat(best$seconds, partition$seconds, format(sum(2^lengths(best$value$tails)), digits = 15), "\n")

# Print the seconds that ADMGs2 takes to list the heads, and then for [V], and its parameter count.
# Arguments: the graph as graphCr reads it; the limit in seconds.
suppressMessages(library(ADMGs2))
arguments <- commandArgs(trailingOnly = TRUE)
graph <- graphCr(arguments[1])

timed <- function(work, limit) {
  setTimeLimit(elapsed = limit, transient = TRUE)
  start <- Sys.time()
  value <- try(work(), TRUE)
  seconds <- as.numeric(Sys.time() - start, units = "secs")
  setTimeLimit()
  if (inherits(value, "try-error")) list(seconds = NA) else list(seconds = seconds, value = value)
}

# r = FALSE is the ordinary Markov model. The faster of its two functions counts, once compiled.
invisible(headsTails3(graphCr("a -> b <-> c"), r = FALSE))
best <- timed(function() headsTails3(graph, r = FALSE), as.numeric(arguments[2]))
other <- timed(function() headsTails(graph, r = FALSE), min(best$seconds, 30, na.rm = TRUE))
if (!is.na(other$seconds) && !isTRUE(best$seconds < other$seconds)) best <- other
partition <- timed(function() ADMGs2:::factorize(graph, r = FALSE, ht = best$value), 30)
cat(best$seconds, partition$seconds, format(sum(2^lengths(best$value$tails)), digits = 15), "\n")

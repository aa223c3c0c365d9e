/* Standard error of a program that writes it without the preloaded library: one in Go, a static
 * one, and the others that the library cannot enter. A file is read back and a pipe is relayed. A
 * terminal is left alone, as anything in its place would behave differently. */
#pragma once

#include "run/linux/journal.h"

/* In doctor: where the program's part of the file will start, or -1 if it is no file. */
long long outside_file_position(void);

/* In doctor, after the end: adds the last lines from there on to the journal, if need be. */
void outside_read_file(struct journal *journal, long long start);

/* In the keeper, once `main_launch` is described: starts a relay, if need be. */
void outside_begin_relay(struct journal *journal);

/* After the fork, in the program or in the keeper. */
void outside_take_relay(bool is_program);

/* Waits a short while for what has been written to pass. Returns whether the relay is over. */
bool outside_drain_relay(void);

/* Waits for its last writer. */
void outside_end_relay(void);

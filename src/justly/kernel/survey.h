/* The numbers that describe a paragraph. This mirrors survey.py, which says what each is. */

/* Return the length of the word at `word`. */
static inline Index
word_length(const Unit *word)
{
    Index length = 1;
    while (word[length] != ' ')
        length++;
    return length;
}

static inline Index
count_spaces(const Unit *text, Index start, Index stop)
{
    Index count = 0;
    for (Index at = start; at < stop; at++)
        count += text[at] == ' ';
    return count;
}

enum { SEVERAL, FRESHNESS, LONGEST, REACH, SIGNS, HAS_NOTABLE, GAPPED, JUSTIFIED, LAST, FOLLOWED, FIELDS };

/* Fill `numbers` from the words that have been read. */
static Outcome
survey(Work *work, long *numbers)
{
    const Unit *text = work->text.items;
    const Index size = (Index)work->text.size, later = (Index)work->starts.size;
    const Run *run = work->runs.items, *runs_end = work->runs.size ? run + work->runs.size : run;
    long margin = 0, fresh = 0;
    numbers[JUSTIFIED] = 1;
    for (Index line = 0, start = 0, stop; line <= later; line++, start = stop) {
        stop = line < later ? work->starts.items[line] : size;
        long width = stop - start - 1, count = 0, least = MAX_SIZE, most = 0;
        for (; run != runs_end && run->position < stop; run++, count++) {
            int before = bits_of(&work->traits, text[run->position - 1]);
            if (before == FAILED)
                return FAILED;
            numbers[GAPPED] |= run->size > 2 || !(before & STOP);
            width += run->size - 1;
            least = Py_MIN(least, run->size), most = Py_MAX(most, run->size);
        }
        if (count) {
            bool even = most == 2 || (most - least <= 1 && count == count_spaces(text, start, stop - 1));
            numbers[JUSTIFIED] &= even && line < later && (!margin || margin == width);
            margin = width;
        }
        numbers[LONGEST] = Py_MAX(numbers[LONGEST], width);
        if (line < later) {
            int first = bits_of(&work->traits, text[stop]);
            if (first == FAILED)
                return FAILED;
            fresh += (first & FRESH) != 0;
            long reach = width + 1 + word_length(text + stop);
            numbers[REACH] = line ? Py_MIN(numbers[REACH], reach) : reach;
        }
    }
    int64_t ink = size - ((Index)work->positions.size - 1);
    numbers[SEVERAL] = later > 0;
    numbers[FRESHNESS] = later ? (long)(100 * (int64_t)fresh / later) : 0;
    numbers[SIGNS] = (long)((100 * work->signs + ink - 1) / ink);
    numbers[HAS_NOTABLE] = work->notable;
    numbers[LAST] = text[size - 2];
    return DONE;
}

/* Decline if Python has doubts about a paragraph with these numbers. */
static Outcome
vet_survey(Work *work, bool followed)
{
    long numbers[FIELDS] = {[FOLLOWED] = followed};
    TRY(survey(work, numbers));
    PyObject *key = PyTuple_New(FIELDS);
    for (int i = 0; key && i < FIELDS; i++) {
        PyObject *number = PyLong_FromLong(numbers[i]);
        if (number)
            PyTuple_SET_ITEM(key, i, number);
        else
            Py_CLEAR(key);
    }
    return look_up(work->surveys, key);
}

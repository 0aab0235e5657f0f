/* Putting questions to Python, and remembering the answers. */

/* Return the bits that Python gives a character, or FAILED. */
static inline int
bits_of(Table *table, Unit c)
{
    uint8_t *known = table->known.buf;
    if (!known[c]) {
        PyObject *answer = PyObject_CallFunction(table->ask, "i", (int)c);
        long bits = answer ? PyLong_AsLong(answer) : -1;
        Py_XDECREF(answer);
        if (bits == -1 && PyErr_Occurred())
            return FAILED;
        known[c] = (uint8_t)(KNOWN | (c == 0xFFFF ? 0 : bits));
    }
    return known[c];
}

/* Decline if `answer`, which is given up here and is NULL after an error, is true. */
static Outcome
decline_if(PyObject *answer)
{
    int truth = answer ? PyObject_IsTrue(answer) : -1;
    Py_XDECREF(answer);
    return truth < 0 ? FAILED : truth ? DECLINED : DONE;
}

/* Decline if `mapping[key]` is true. The key is given up, and is NULL after an error. */
static Outcome
look_up(PyObject *mapping, PyObject *key)
{
    PyObject *answer = key ? PyObject_GetItem(mapping, key) : NULL;
    Py_XDECREF(key);
    return decline_if(answer);
}

#define BEHIND 3 /* characters before a word that come with a question about it */

/* Decline if the fragment at `position` may not start a line. */
static inline Outcome
vet_line_start(Work *work, Index position)
{
    const Unit *word = work->text.items + position;
    int before = position < 2 ? 0 : word[-1] == ' ' ? bits_of(&work->classes, word[-2]) : HOLDS;
    if (before == FAILED)
        return FAILED;
    bool held = before & HOLDS || (position == 1);

    /* Up to eight Latin-1 characters are their own key in the table of words that have passed. */
    uint64_t key = 0, *slot = NULL;
    Index length = 0;
    Unit all = 0;
    for (; word[length] != ' '; length++)
        key = key << 8 | word[length], all |= word[length];
    if (!held && length <= 8 && all < 256) {
        slot = (uint64_t *)work->passed.buf + (key * 0x9E3779B97F4A7C15u >> (64 - PASSED_BITS));
        if (*slot == key)
            return DONE;
    }

    work->question.size = 0;
    RESERVE(work->question, BEHIND + length);
    Unit *question = work->question.items;
    for (Index i = -BEHIND; i < length; i++)
        question[BEHIND + i] = i >= 0 || (held && position + i >= 0) ? word[i] : ' ';
    TRY(look_up(work->no_line_start, as_string(question, BEHIND + length)));
    if (slot)
        *slot = key;
    return DONE;
}

/* Setting paragraph after paragraph under the same prefixes. */

static Outcome
copy_out(Work *work, PyObject *string, Py_ssize_t start, Py_ssize_t count)
{
    RESERVE(work->out, count);
    if (count)
        load(work->out.items + work->out.size, string, start, count);
    work->out.size += (size_t)count;
    return DONE;
}

/* Make room for the result of so much text, which saves copying it as it grows. */
static Outcome
expect_output(Work *work, Py_ssize_t size)
{
    RESERVE(work->out, size);
    return DONE;
}

/* Decline unless Python has no doubt about the paragraph that has been read from `begin`. */
static Outcome
vet_paragraph(Work *work, PyObject *text, Py_ssize_t begin, bool followed)
{
    TRY(vet_statistics(work, followed));
    TRY(vet_word(work, &work->starts_badly, 0));
    for (size_t i = 0; i < work->starts.size; i++)
        TRY(vet_word(work, &work->starts_badly, work->starts.items[i]));
    Outcome first_word = vet_word(work, &work->odd_word, 0);
    if (first_word != DECLINED)
        return first_word;
    PyObject *arguments[] = {text, PyLong_FromSsize_t(begin)};
    PyObject *match = arguments[1] ? PyObject_Vectorcall(work->opens, arguments, 2, NULL) : NULL;
    Py_XDECREF(arguments[1]);
    return decline_if(match);
}

/* Learn where the next paragraph ends, if Python is to say. Decline if it has no more to offer. */
static Outcome
read_end(Shape *shape)
{
    if (shape->ends == Py_None)
        return DONE;
    PyObject *end = PyIter_Next(shape->ends);
    shape->end = end ? PyLong_AsSsize_t(end) : 0;
    Py_XDECREF(end);
    return PyErr_Occurred() ? FAILED : shape->end > 0 ? DONE : DECLINED;
}

/* Append the paragraph at `*at`, set, and the separators after it. Add its lines to `*lines`. */
static Outcome
set_paragraph(Work *work, PyObject *text, Py_ssize_t *at, Py_ssize_t stop, Py_ssize_t *lines)
{
    const Shape *shape = &work->shape;
    if (!has_text_after(text, *at, shape->first))
        return DECLINED;
    TRY(read_end(&work->shape));
    Py_ssize_t begin = *at += PyUnicode_GET_LENGTH(shape->first);
    TRY(scan_text(work, text, at, true));
    Py_ssize_t end = *at, count = (Py_ssize_t)work->starts.size + 1;
    *at += line_end_at(text, *at);
    for (Py_ssize_t size; (size = separator_at(text, *at, shape->separator)); *at += size)
        count++;
    if (*at > stop)
        return DECLINED;
    bool followed = stop == PyUnicode_GET_LENGTH(text) && has_text_after(text, *at, shape->first);
    TRY(vet_paragraph(work, text, begin, followed));
    TRY(break_words(work));
    work->above_stop = 0; /* no river runs on from the paragraph above */

    /* The first line's end is every new line's. Squeezing gaps has only moved it leftwards. */
    Py_ssize_t first_end = work->starts.size ? begin + work->starts.items[0] - 1 : end;
    while (!line_end_at(text, first_end))
        first_end++;
    bool crlf = line_end_at(text, first_end) == 2;
    Index fragments = (Index)work->positions.size - 1;
    for (Index start = 0; start < fragments; start = work->following.items[start]) {
        PyObject *prefix = start ? shape->rest : shape->first;
        if (start) {
            work->out.items[work->out.size] = '\r';
            work->out.size += crlf;
            work->out.items[work->out.size++] = '\n';
        }
        if (PyUnicode_GET_LENGTH(prefix))
            TRY(copy_out(work, prefix, 0, PyUnicode_GET_LENGTH(prefix)));
        TRY(render_line(work, start));
    }
    TRY(vet_breaks(work));
    TRY(copy_out(work, text, end, *at - end));
    *lines += count;
    return DONE;
}

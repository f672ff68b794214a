//! The tunable numbers of the search, as `name = default, min..=max`. The feature `tune` makes them
//! UCI options.
//!
//! Unless a parameter says otherwise, margins are in the search's internal units of score, SEE
//! values in hundredths of a pawn, reductions in 1,024ths of a ply, and weights and shares in
//! 1,024ths. A noisy move is a capture or a promotion.

crate::tunable::parameters! {
    /// The distance from the last score to each edge of the first aspiration window.
    aspiration_width = 19, 5..=40;
    /// The share by which that distance grows after each fail high or fail low.
    aspiration_growth = 450, 200..=1200;
    /// The first window's centre lies this share of the way from the last score to its average.
    aspiration_average = 549, 0..=1024;
    /// After a fail high, alpha rises to this share of the window's distance below the old beta.
    aspiration_raise = 1024, 500..=2500;

    /// The weight of the correction history that is indexed by the pawn structure.
    correction_pawn_weight = 67, 20..=140;
    /// The weight of the two correction histories that are indexed by one side's non-pawn pieces.
    correction_non_pawn_weight = 69, 30..=150;
    /// The weight of the correction history that is indexed by the moves one and two plies ago.
    correction_sequence_weight = 45, 0..=120;
    /// The weight of the correction history that is indexed by the moves one and four plies ago.
    correction_earlier_weight = 35, 0..=120;
    /// The share of depth times evaluation error that is added to the correction histories.
    correction_rate = 211, 60..=320;

    /// A node that was reduced by at least this many whole plies gets one ply back if the reduced
    /// move improved its player's static eval.
    hindsight_extend_reduction = 3, 2..=5;
    /// A reduced node loses another ply if the reduced move cost its player more static eval than
    /// this.
    hindsight_reduce_margin = 117, 30..=250;
    /// Razoring: the constant part of the margin by which the eval must be below alpha.
    razor_margin = 282, 120..=500;
    /// Razoring: the part of the margin that is multiplied by the square of the depth.
    razor_per_depth_squared = 119, 80..=350;
    /// Reverse futility pruning (RFP): the margin above beta for each ply of depth.
    reverse_futility_per_depth = 71, 30..=120;
    /// RFP: the part of that margin, in 16ths, that is multiplied by the square of the depth.
    reverse_futility_per_depth_squared = 48, 0..=100;
    /// RFP: taken off the margin if the static eval is higher than on this side's last move.
    reverse_futility_improving = 42, 10..=120;
    /// RFP: the share of that rise in the static eval which is taken off the margin.
    reverse_futility_improvement = 112, 0..=400;
    /// RFP: taken off the margin if the opponent's last move raised this side's static eval.
    reverse_futility_gaining = 13, 0..=50;
    /// RFP: taken off the margin if none of this side's pieces is attacked by a cheaper piece.
    reverse_futility_unthreatened = 19, 0..=70;
    /// RFP: the constant part of the margin.
    reverse_futility_base = 5, -40..=80;
    /// RFP: the share of the size of the eval's correction that is added to the margin.
    reverse_futility_correction = 326, 0..=1200;
    /// RFP: added to the margin, in 16ths, for each ply of depth and each piece missing from the
    /// board (see `Node::emptiness`).
    reverse_futility_emptiness = 11, -40..=100;
    /// RFP: the returned score lies this share of the way from beta to the eval.
    reverse_futility_share = 637, 200..=1000;
    /// Null move pruning (NMP): the margin by which the eval must exceed beta.
    null_move_margin = 39, 0..=320;
    /// NMP: taken off that margin for each ply of depth.
    null_move_margin_per_depth = 15, 0..=30;
    /// NMP: added to that margin in a node that has been on a PV.
    null_move_tt_pv = 86, -80..=200;
    /// NMP: the share of the static eval's rise since this side's last move that is taken off the
    /// margin.
    null_move_improvement = 146, -200..=700;
    /// NMP: the constant part of the reduction of the null move's search.
    null_move_reduction = 5281, 4000..=7000;
    /// NMP: the further reduction for each ply of depth.
    null_move_reduction_per_depth = 379, 160..=480;
    /// NMP: each time the eval exceeds beta by this much, the reduction grows by a ply, up to
    /// three.
    null_move_surplus_per_ply = 227, 80..=400;
    /// NMP: no null move is tried if the TT move has failed high by gaining this much at once.
    null_move_capture = 250, 100..=600;
    /// ProbCut: the margin by which a capture's shallow search must exceed beta.
    probcut_margin = 182, 80..=320;
    /// ProbCut: taken off that margin if the static eval is higher than on this side's last move.
    probcut_improving = 57, 0..=120;
    /// ProbCut: each time the static eval exceeds beta by this much, its search loses a ply.
    probcut_surplus_per_ply = 208, 80..=400;
    /// The margin by which a lower bound in the TT, up to three plies too shallow, must exceed beta
    /// to end the node.
    tt_probcut_margin = 320, 160..=600;

    /// Late move pruning (LMP): the constant part of the number of moves to try, in 1,024ths of a
    /// move.
    move_count_base = 4398, 1500..=6000;
    /// LMP: the part of that number that is multiplied by the square of the depth.
    move_count_per_depth_squared = 791, 500..=1600;
    /// LMP: the share of that number that is tried if the static eval is the same as on this side's
    /// last move.
    move_count_share = 695, 600..=1100;
    /// LMP: added to that share, in 16ths, for each unit by which the static eval has risen.
    move_count_improvement = 68, 0..=100;
    /// Futility pruning: the constant part of the most that a quiet move is expected to gain.
    futility_margin = 24, -30..=200;
    /// Futility pruning: the further expected gain for each ply of the move's reduced depth.
    futility_per_depth = 72, 40..=160;
    /// Futility pruning: the share of the move's history score that is added to the expected gain.
    futility_history = 9, 0..=24;
    /// Futility pruning of captures that lose material: the constant part of the margin.
    noisy_futility_margin = 53, 0..=260;
    /// Futility pruning of captures that lose material: the margin for each ply of depth.
    noisy_futility_per_depth = 64, 30..=200;
    /// SEE pruning: the material that a quiet move may lose, times the square of its reduced depth.
    quiet_see_per_depth_squared = 22, 5..=40;
    /// SEE pruning: the share of a quiet move's history score that is added to what it may lose.
    quiet_see_history = 6, -8..=20;
    /// SEE pruning: the material that a noisy move or a check may lose for each ply of depth.
    noisy_see_per_depth = 117, 40..=160;
    /// SEE pruning: the share of such a move's history score that is added to what it may lose.
    noisy_see_history = 20, 0..=48;
    /// In quiescence, a capture must win material if the static eval plus this margin does not
    /// exceed alpha.
    quiescence_futility_margin = 136, 50..=320;
    /// The share of the remaining distance to alpha that such a capture must win by SEE.
    quiescence_shortfall = 384, 0..=900;
    /// The lowest SEE result of a move that quiescence searches when it is not in check.
    quiescence_see = -39, -150..=1;

    /// The least depth at which the TT move is tested for a singular extension. A former PV node
    /// needs one ply more.
    singular_min_depth = 5, 4..=8;
    /// The TT move is singular if all other moves fall short of its score by this margin for each
    /// ply of depth, in 1,024ths of a unit.
    singular_margin_per_depth = 776, 250..=1500;
    /// Added to `singular_margin_per_depth` in a former PV node that is not a PV node now.
    singular_tt_pv = 1090, 0..=1600;
    /// A singular move is extended by two plies if the other moves fall short by this much more.
    double_extension_margin = 8, -10..=40;
    /// Added to `double_extension_margin` in a PV node.
    double_extension_pv = 189, 60..=400;
    /// Taken off `double_extension_margin` and `triple_extension_margin` for a quiet move.
    double_extension_quiet = 4, -10..=30;
    /// The share of the size of the eval's correction that is also taken off those two margins.
    double_extension_correction = 106, -300..=600;
    /// A singular move is extended by three plies if the other moves fall short of the singular
    /// margin by this much.
    triple_extension_margin = 70, 10..=160;
    /// Added to `triple_extension_margin` for a noisy move, or in a PV node.
    triple_extension_noisy = 120, 0..=300;

    /// Late move reductions (LMR): the reduction for each unit of log2(depth) times log2(move
    /// number).
    reduction_per_log_squared = 207, 130..=290;
    /// Taken off the reduction for each move tried so far, up to 24, which flattens the curve.
    reduction_per_move = 23, 0..=70;
    /// The constant part of the reduction of a quiet move.
    reduction_quiet = 1387, 0..=2000;
    /// The constant part of the reduction of a noisy move.
    reduction_noisy = 1405, -600..=1600;
    /// Taken off the reduction in a PV node.
    reduction_pv = 905, 0..=2000;
    /// Also taken off in a PV node, in proportion to the width of its window against the root's.
    reduction_pv_width = 713, 0..=1500;
    /// Taken off the reduction in a node that is or has been on a PV.
    reduction_tt_pv = 1149, 0..=2200;
    /// Also taken off in such a node if its TT entry is at least as deep as this search.
    reduction_tt_pv_deep = 220, 0..=1500;
    /// Added to the reduction in such a node if its TT score does not exceed alpha.
    reduction_tt_pv_failed = 600, 0..=1500;
    /// Taken off the reduction in such a node if its TT score exceeds alpha.
    reduction_tt_pv_passed = 618, 0..=1500;
    /// Added to the reduction in an expected cut node.
    reduction_cut_node = 1920, 600..=3000;
    /// Also added in an expected cut node that has no TT move.
    reduction_cut_node_unguided = 909, 0..=1800;
    /// Added to the reduction in an expected all node.
    reduction_all_node = -156, -700..=900;
    /// Also added in an expected all node, divided by the depth.
    reduction_all_node_shallow = 762, -2000..=4000;
    /// Added to the reduction unless the static eval is higher than on this side's last move.
    reduction_not_improving = 720, 0..=1500;
    /// Taken off the reduction, in 16ths, for each unit by which the static eval has risen since
    /// then.
    reduction_improvement = 31, -40..=100;
    /// Taken off the reduction, in 16ths, for each unit by which the TT score has shown the static
    /// eval to be wrong.
    reduction_eval_error = 50, -100..=220;
    /// Taken off the reduction of the killer move.
    reduction_killer = 530, -800..=1800;
    /// Added to the reduction if the TT move is noisy.
    reduction_noisy_tt_move = 1132, 0..=1800;
    /// Taken off the reduction of a move that gives check.
    reduction_check = 1020, 0..=1800;
    /// Taken off the reduction if the side to move is in check.
    reduction_in_check = 606, 0..=1800;
    /// Taken off the reduction of a quiet move by a piece that a cheaper piece attacks.
    reduction_escape = 777, 0..=1600;
    /// Added to the reduction of a quiet move that leaves such a piece where it is and gives no
    /// check.
    reduction_ignored_threat = 413, 0..=1400;
    /// Added to the reduction of a quiet move for each unit by which the eval is below alpha.
    reduction_per_unit_short = 6, 0..=14;
    /// Added to the reduction if more than two nodes on the next ply have failed high under this
    /// node's parent.
    reduction_child_cutoffs = 1097, 0..=1800;
    /// The share of a quiet move's history score that is taken off its reduction.
    reduction_quiet_history = 70, 15..=150;
    /// The share of a noisy move's history score that is taken off its reduction.
    reduction_noisy_history = 95, 20..=200;
    /// The weight with which the size of the eval's correction is taken off the reduction.
    reduction_correction = 4218, 0..=10000;
    /// Taken off the reduction for each piece missing from the board (see `Node::emptiness`).
    reduction_emptiness = 52, -80..=200;
    /// Taken off the reduction of the other moves for each ply by which the TT move was extended.
    reduction_singular = 574, -600..=1200;
    /// Taken off the reduction of a noisy move, in 16ths, for each hundredth of a pawn that it
    /// gains at once.
    reduction_victim = 16, -50..=100;
    /// Taken off the reduction of a quiet king move.
    reduction_king = 292, -700..=1500;
    /// The most by which a helper thread changes a reduction at random.
    reduction_jitter = 96, 0..=400;
    /// Without a TT move, the first move loses a ply if LMR would have reduced it by at least this
    /// much.
    first_move_reduced_from = 2906, 2000..=6000;
    /// Internal iterative reduction: the least depth at which a PV or cut node without a TT move
    /// loses a ply.
    iir_min_depth = 6, 3..=8;
    /// The re-search of a reduced move is a ply deeper if the move beat the best score by more than
    /// this plus twice the depth.
    deeper_margin = 31, 10..=90;
    /// The re-search of a reduced move is a ply shallower if the move beat the best score by less
    /// than this.
    shallower_margin = 14, 0..=24;

    /// The history bonus of the best move, for each ply of depth.
    bonus_per_depth = 285, 150..=600;
    /// Taken off that bonus.
    bonus_offset = 61, 0..=150;
    /// The largest bonus that depth alone can give.
    bonus_limit = 2980, 1200..=4000;
    /// The largest bonus for the move of a TT entry that cuts off.
    bonus_tt_limit = 1334, 500..=4000;
    /// Added to a quiet best move's bonus for each move that failed before it, up to eight.
    bonus_per_failure = 41, 0..=120;
    /// The history penalty of a move that was tried before the best move, for each ply of depth.
    penalty_per_depth = 512, 100..=700;
    /// Taken off that penalty.
    penalty_offset = 64, 0..=100;
    /// The largest penalty that depth alone can give.
    penalty_limit = 1631, 400..=3000;
    /// The share by which the penalty shrinks from one failed quiet move to the next.
    penalty_decay = 88, 0..=300;
    /// The share of the penalty that a failed noisy move gets.
    penalty_noisy_share = 1402, 600..=2200;
    /// The share of a quiet move's bonus or penalty that goes into the butterfly (from-to) history.
    butterfly_share = 1324, 600..=2200;
    /// The share that goes into the continuation histories of the moves one and two plies ago.
    continuation_near_share = 1182, 500..=2000;
    /// The share that goes into the continuation histories of the moves four and six plies ago.
    continuation_far_share = 684, 100..=1400;
    /// The share of a bonus or penalty that a reduced quiet move gets after its re-search.
    re_search_share = 636, 0..=1600;
    /// When a node fails low, the quiet move that led to it gets half this share of a bonus for
    /// each sign that the fail low was a surprise.
    refutation_share = 1155, 300..=2200;
    /// The largest bonus for a noisy move that led to a node that fails low.
    refutation_noisy_limit = 826, 0..=2000;
    /// The history bonus of a quiet move for each unit by which it raised its player's static eval.
    eval_swing_weight = 10, 0..=24;
    /// The largest bonus or penalty for such a change in the static eval.
    eval_swing_limit = 1319, 200..=2000;
    /// Added to that change, to make up for the move having passed the turn to the opponent.
    eval_swing_tempo = 43, 10..=80;
    /// From this depth on, a position that was searched before does not earn that bonus again.
    eval_swing_repeat_depth = 4, 1..=8;
    /// The share of that bonus that also goes into the history indexed by the pawn structure.
    eval_swing_pawn_share = 621, 0..=1500;
    /// The weight of the butterfly history in the history score that pruning and reductions use.
    history_butterfly_weight = 1196, 400..=2400;

    /// Move ordering: the score of a noisy move for each hundredth of a pawn that it gains at once.
    order_victim_weight = 23, 8..=40;
    /// The weight of a noisy move's history in its ordering score.
    order_noisy_weight = 656, 200..=1200;
    /// The weight of the butterfly history in a quiet move's ordering score.
    order_butterfly_weight = 1284, 600..=2200;
    /// The share of a noisy move's ordering score that is taken off `order_see_base`.
    order_see_share = 23, 0..=60;
    /// The SEE result that a noisy move needs to be tried before the quiet moves.
    order_see_base = 50, -120..=220;
    /// Added to the ordering score of a quiet move that gives check.
    order_check = 7286, 0..=16000;
    /// Added if a quiet move takes a piece away from a cheaper attacker. It is scaled by the
    /// piece's value.
    order_escape = 13003, 2000..=24000;
    /// Taken off if a quiet move puts a piece where a cheaper one attacks it. It is scaled by the
    /// piece's value.
    order_blunder = 10257, 2000..=24000;
    /// Added to the ordering score of the killer move.
    order_killer = 5405, 0..=16000;
    /// Quiet moves with an ordering score below this are tried after the noisy moves that lose
    /// material.
    order_bad_quiet = -16491, -30000..=0;

    /// With an increment, the number of moves over which the remaining time is spread at the start
    /// of a game.
    time_first_horizon = 32, 14..=46;
    /// The same number from move 50 on. It is interpolated before that.
    time_last_horizon = 21, 8..=36;
    /// The share of the increment that is added to the soft limit.
    time_increment_share = 713, 400..=1000;
    /// The largest share of the remaining time that one move may take.
    time_limit_share = 620, 300..=800;
    /// The factor on the soft limit, in 1,024ths, if the best move took none of the nodes.
    time_effort_base = 2492, 1800..=3200;
    /// Taken off that factor in proportion to the best move's share of the nodes.
    time_effort_weight = 1872, 1000..=2200;
    /// A second factor on the soft limit, in 1,024ths, when the best move has just changed.
    time_unstable = 1327, 1000..=2000;
    /// Taken off the second factor for each iteration in which the best move has stayed the same,
    /// up to eight.
    time_per_stable_iteration = 66, 0..=100;
    /// The soft limit grows by this share for each unit by which the score has fallen below its
    /// running average.
    time_per_unit_fallen = 8, 0..=20;
    /// The soft limit grows by this share for each unit by which the score is below that of the
    /// same side's last move.
    time_per_unit_dropped = 5, 0..=20;
    /// Added to the second factor for each recent change of the best move, up to four.
    time_per_change = 72, 0..=400;
}
